import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.idl.IdlReader;

/**
 * Answers questions in the manner of scripts/measure/peer.py.
 *
 * <pre>
 * types FILE     valid  JSON-ARRAY-OF-THE-NAMED-TYPES,  or:  invalid  WHY
 * diff OLD NEW   the directions that the types of both files break,  or:  invalid  WHY
 * </pre>
 */
public final class AskIdl {
  public static void main(String[] arguments) throws IOException {
    if (arguments.length > 0) {
      System.out.println(answer(arguments));
      return;
    }
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    input.lines().forEach(line -> System.out.println(answer(line.split("\t"))));
  }

  private static String answer(String[] words) {
    try {
      Map<String, Schema> types = read(words[1]);
      return words[0].equals("types") ? "valid\t" + types.values() : breaks(types, read(words[2]));
    } catch (IOException | RuntimeException | StackOverflowError failure) {
      return "invalid\t" + failure.toString().replaceAll("\\s+", " ");
    }
  }

  private static Map<String, Schema> read(String path) throws IOException {
    return new IdlReader().parse(Path.of(path)).getNamedSchemas();
  }

  private static String breaks(Map<String, Schema> before, Map<String, Schema> after) {
    boolean backward = false;
    boolean forward = false;
    for (var entry : before.entrySet()) {
      Schema successor = after.get(entry.getKey());
      backward |= successor != null && !reads(successor, entry.getValue());
      forward |= successor != null && !reads(entry.getValue(), successor);
    }
    return ((backward ? "backward " : "") + (forward ? "forward" : "")).trim();
  }

  private static boolean reads(Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getType()
        == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
  }
}
