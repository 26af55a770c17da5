/* Kafka Connect with Confluent's Avro converter, as both are set up by default. */
#include "compare/clients/clients.h"

#include <stdlib.h>

static const char title[] = "Kafka Connect";

const struct client client_connect = {
    .name = "connect",
    .title = title,
    .hazards = {[HAZARD_DEFAULT_FOR_NULL] = title},
};

/* Avro has no logical type for these. Stored fingerprints hash the second name. */
static const struct {
    const char *connect_name;
    struct logical_type type;
} own_meanings[] = {
    {"io.debezium.time.NanoTime",
     {.name = "time-nanos", .family = LOGICAL_TIME, .per_second = 1000000000}},
    {"io.debezium.time.MicroDuration",
     {.name = "duration-micros", .family = LOGICAL_ELAPSED, .per_second = 1000000}},
    {"io.debezium.time.NanoDuration",
     {.name = "duration-nanos", .family = LOGICAL_ELAPSED, .per_second = 1000000000}},
};

static const struct {
    const char *connect_name, *logical_name;
} meanings[] = {
    {"org.apache.kafka.connect.data.Decimal", "decimal"},
    {"org.apache.kafka.connect.data.Date", "date"},
    {"org.apache.kafka.connect.data.Time", "time-millis"},
    {"org.apache.kafka.connect.data.Timestamp", "timestamp-millis"},
    {"io.debezium.time.Date", "date"},
    {"io.debezium.time.Time", "time-millis"},
    {"io.debezium.time.MicroTime", "time-micros"},
    {"io.debezium.time.Timestamp", "timestamp-millis"},
    {"io.debezium.time.MicroTimestamp", "timestamp-micros"},
    {"io.debezium.time.NanoTimestamp", "timestamp-nanos"},
};

/* Connect keeps a decimal's scale as a string, and may give no precision. */
static struct logical decimal_meaning(const struct type *type, struct logical decimal)
{
    enum {
        USUAL_PRECISION = 64,
        LARGEST_SCALE = 1000
    };
    const char *text = node_get_string(node_get(type->json, "connect.parameters"), "scale");
    long scale = text ? strtol(text, NULL, 10) : -1;
    if (scale < 0 || scale > LARGEST_SCALE)
        return (struct logical){0};
    decimal.scale = (int32_t)scale;
    decimal.precision = scale > USUAL_PRECISION ? decimal.scale : USUAL_PRECISION;
    return decimal;
}

struct logical type_meaning(const struct type *type)
{
    if (type->logical.type)
        return type->logical;
    const char *name = node_get_string(type->json, CONNECT_NAME);
    struct logical meaning = {0};
    for (size_t i = 0; name && i < COUNT_OF(own_meanings); i++)
        if (text_equal(name, own_meanings[i].connect_name))
            meaning.type = &own_meanings[i].type;
    for (size_t i = 0; name && i < COUNT_OF(meanings); i++)
        if (text_equal(name, meanings[i].connect_name))
            meaning.type = logical_type_named(meanings[i].logical_name);
    return meaning.type && meaning.type->family == LOGICAL_DECIMAL ? decimal_meaning(type, meaning)
                                                                   : meaning;
}
