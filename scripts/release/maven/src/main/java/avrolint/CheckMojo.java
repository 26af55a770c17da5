package avrolint;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Checks the Avro schemas that this branch changes, anywhere in its git repository. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends AbstractMojo {
  private static final int FOUND_ERRORS = 1;

  /** More arguments for avrolint check, such as --strict or a path. */
  @Parameter(property = "avrolint.arguments")
  private List<String> arguments = new ArrayList<>();

  /** Checks nothing. */
  @Parameter(property = "avrolint.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  private File projectFolder;

  @Parameter(defaultValue = "${project.build.directory}", readonly = true)
  private File buildFolder;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("avrolint.skip is set, so no schema is checked");
      return;
    }
    try {
      check(Program.unpack(buildFolder.toPath().resolve("avrolint")));
    } catch (IOException failure) {
      throw new MojoExecutionException("cannot run avrolint: " + failure.getMessage(), failure);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("avrolint was interrupted", interruption);
    }
  }

  private void check(Path program)
      throws IOException, InterruptedException, MojoExecutionException, MojoFailureException {
    List<String> command = new ArrayList<>(Arrays.asList(program.toString(), "check"));
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).directory(projectFolder).redirectErrorStream(true).start();
    process.getOutputStream().close();
    List<String> lines = readLines(process);
    int status = process.waitFor();

    // At the level of the outcome, so that `mvn --quiet` still shows why the build failed.
    boolean hasWarnings = lines.stream().anyMatch(line -> line.matches("(warning\\[|notice:).*"));
    Consumer<String> log =
        status != 0 ? getLog()::error : hasWarnings ? getLog()::warn : getLog()::info;
    lines.forEach(log);
    if (status == FOUND_ERRORS) {
      throw new MojoFailureException(
          "avrolint found errors in the schemas; the commands above need the program " + program);
    } else if (status != 0) {
      throw new MojoExecutionException(
          "avrolint could not check the schemas (exit status " + status + "); the log says why");
    }
  }

  private static List<String> readLines(Process process) throws IOException {
    try (BufferedReader output =
        new BufferedReader(
            new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
      return output.lines().collect(Collectors.toList());
    }
  }
}
