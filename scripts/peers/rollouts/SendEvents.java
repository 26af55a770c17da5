import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * For each line of a writer's schema, a reader's schema and a number, writes an event and reads it.
 * It answers with the values on both sides, by path. The number picks the symbols and branches.
 */
public class SendEvents {
  /** A value that depends on the field's name, and that no placeholder has. */
  static Object make(Schema schema, String name, int variant) {
    int number = 1 + Math.floorMod(name.hashCode(), 1000000);
    return switch (schema.getType()) {
      case NULL -> null;
      case INT -> number;
      case LONG -> (long) number;
      case STRING -> "the " + name;
      case BYTES -> ByteBuffer.wrap(name.getBytes(StandardCharsets.UTF_8));
      case ENUM -> new GenericData.EnumSymbol(schema, pick(schema.getEnumSymbols(), variant));
      case UNION -> make(pick(schema.getTypes(), variant), name, variant);
      case ARRAY -> List.of(make(schema.getElementType(), name, variant));
      case RECORD -> makeRecord(schema, variant);
      default -> throw new IllegalArgumentException("no value for " + schema);
    };
  }

  static <T> T pick(List<T> choices, int variant) {
    return choices.get(variant % choices.size());
  }

  static GenericRecord makeRecord(Schema schema, int variant) {
    GenericRecord record = new GenericData.Record(schema);
    for (Schema.Field field : schema.getFields()) {
      record.put(field.pos(), make(field.schema(), field.name(), variant));
    }
    return record;
  }

  /** A record's own path holds its name. */
  static Map<String, String> flatten(Object value, String path, Map<String, String> values) {
    if (value instanceof GenericRecord record) {
      values.put(path, record.getSchema().getName());
      for (Schema.Field field : record.getSchema().getFields()) {
        String below = path.isEmpty() ? field.name() : path + "." + field.name();
        flatten(record.get(field.pos()), below, values);
      }
    } else if (value instanceof List<?> items && !items.isEmpty()) {
      flatten(items.get(0), path, values);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      values.put(path, HexFormat.of().formatHex(bytes));
    } else {
      values.put(path, String.valueOf(value));
    }
    return values;
  }

  static Map<String, Object> send(Schema writer, Schema reader, int variant) throws IOException {
    Object written = make(writer, "", variant);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<>(writer).write(written, encoder);
    Map<String, Object> answer = new TreeMap<>();
    answer.put("written", flatten(written, "", new TreeMap<>()));
    try {
      Object read =
          new GenericDatumReader<>(writer, reader)
              .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
      answer.put("read", flatten(read, "", new TreeMap<>()));
    } catch (AvroRuntimeException | IOException failure) {
      answer.put("failure", failure.toString());
    }
    return answer;
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    ObjectMapper json = new ObjectMapper();
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.split("\t");
      Schema writer = new Schema.Parser().parse(new File(words[0]));
      Schema reader = new Schema.Parser().parse(new File(words[1]));
      System.out.println(json.writeValueAsString(send(writer, reader, Integer.parseInt(words[2]))));
    }
  }
}
