#include "base/base.h"

#include <string.h>

static uint64_t hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001b3);
}

uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = hash_byte(hash, (unsigned char)bytes[i]);
    return hash;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_byte(text ? hash_bytes(hash, text, strlen(text)) : hash, 0);
}

uint64_t hash_number(uint64_t hash, uint64_t number)
{
    for (unsigned shift = 0; shift < 64; shift += 8)
        hash = hash_byte(hash, (unsigned char)(number >> shift));
    return hash;
}
