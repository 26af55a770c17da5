package avrolint;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The native programs that this jar holds. {@code java -jar} runs the one for this machine. */
public final class Program {
  private static final int COULD_NOT_CHECK = 2;

  private Program() {}

  /** Runs avrolint with these arguments, and ends with its exit status. */
  public static void main(String[] arguments) throws InterruptedException {
    try {
      Path folder = Files.createTempDirectory("avrolint");
      folder.toFile().deleteOnExit();
      Path program = unpack(folder);
      program.toFile().deleteOnExit();
      List<String> command = new ArrayList<>(Arrays.asList(arguments));
      command.add(0, program.toString());
      System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
    } catch (IOException failure) {
      System.err.println("avrolint: " + failure.getMessage());
      System.exit(COULD_NOT_CHECK);
    }
  }

  /** Writes this machine's program into the folder. */
  static Path unpack(Path folder) throws IOException {
    String name = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    String resource = resourceFor(name.toLowerCase(Locale.ROOT), processor);
    try (InputStream content = Program.class.getResourceAsStream(resource)) {
      if (content == null) {
        throw new IOException("there is no avrolint for " + name + " on " + processor);
      }
      Path program = Files.createDirectories(folder).resolve(resource.replaceFirst(".*/", ""));
      Files.copy(content, program, StandardCopyOption.REPLACE_EXISTING);
      if (!program.toFile().setExecutable(true)) {
        throw new IOException("cannot make " + program + " executable");
      }
      return program;
    }
  }

  private static String resourceFor(String name, String processor) {
    // Windows on ARM runs programs for x86_64 too.
    if (name.startsWith("windows")) {
      return "windows-x86_64/avrolint.exe";
    }
    String machine = processor.replace("amd64", "x86_64");
    if (name.startsWith("mac")) {
      return "macos-" + machine.replace("aarch64", "arm64") + "/avrolint";
    }
    return name + "-" + machine + "/avrolint";
  }
}
