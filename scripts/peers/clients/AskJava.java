import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;

/** Answers the questions of peers.py with the version of Avro Java that is on the class path. */
public class AskJava {
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  /** javac must generate code to find a method too large, but nobody needs the classes. */
  static final JavaFileManager DISCARDING =
      new ForwardingJavaFileManager<>(FILES) {
        @Override
        public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject source) {
          return new SimpleJavaFileObject(URI.create("discarded:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
              return new ByteArrayOutputStream();
            }
          };
        }
      };

  static Schema load(String path) throws Exception {
    return new Schema.Parser().parse(new File(path));
  }

  /** As Confluent's registry sets its parser up. Avro 1.11 has no strict validator of names. */
  static void register(String path) throws Exception {
    Schema.Parser parser;
    try {
      Class<?> validator = Class.forName("org.apache.avro.NameValidator");
      Object strict = validator.getField("STRICT_VALIDATOR").get(null);
      parser = Schema.Parser.class.getConstructor(validator).newInstance(strict);
    } catch (ClassNotFoundException absent) {
      parser = new Schema.Parser();
    }
    parser.setValidateDefaults(false).parse(new File(path));
  }

  static void differ(String one, String other) throws Exception {
    if (load(one).equals(load(other))) {
      throw new Exception("they are equal");
    }
  }

  static void read(String reader, String writer, String records) throws Exception {
    var decoder = new GenericDatumReader<Object>(load(writer), load(reader));
    for (String line : Files.readAllLines(Path.of(records))) {
      decoder.read(null, DecoderFactory.get().binaryDecoder(HexFormat.of().parseHex(line), null));
    }
  }

  static void compile(String path) throws Exception {
    Path folder = Files.createTempDirectory("generated");
    try {
      new SpecificCompiler(load(path)).compileToDestination(null, folder.toFile());
      List<Path> sources = below(folder).stream().filter(Files::isRegularFile).toList();
      if (sources.isEmpty()) {
        return;
      }
      var problems = new DiagnosticCollector<JavaFileObject>();
      var options = List.of("-proc:none", "-nowarn");
      var units = FILES.getJavaFileObjectsFromPaths(sources);
      JAVAC.getTask(null, DISCARDING, problems, options, null, units).call();
      for (var problem : problems.getDiagnostics()) {
        if (problem.getKind() == Diagnostic.Kind.ERROR) {
          throw new Exception(problem.getMessage(null));
        }
      }
    } finally {
      for (Path each : below(folder)) {
        Files.delete(each);
      }
    }
  }

  /** Each folder comes after what it holds. */
  static List<Path> below(Path folder) throws Exception {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }

  public static void main(String[] arguments) throws Exception {
    var questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = questions.readLine()) != null; ) {
      String[] words = line.split("\t");
      try {
        switch (words[0]) {
          case "load" -> load(words[1]);
          case "register" -> register(words[1]);
          case "compile" -> compile(words[1]);
          case "differ" -> differ(words[1], words[2]);
          default -> read(words[1], words[2], words[3]);
        }
        System.out.println("ok");
      } catch (Exception | StackOverflowError failure) {
        System.out.println(failure.toString().replaceAll("\\s+", " "));
      }
    }
  }
}
