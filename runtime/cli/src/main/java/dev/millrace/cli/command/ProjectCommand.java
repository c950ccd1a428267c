package dev.millrace.cli.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.cli.console.Progress;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.project.Configuration;
import dev.millrace.cli.project.Invocation;
import dev.millrace.cli.project.Project;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.History;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works on a project's configuration and warehouse, with the runtime open. */
abstract class ProjectCommand extends Subcommand {
  /** A URL, or a place that the environment names; neither starts at the working folder. */
  private static final Pattern ELSEWHERE =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/|jdbc:|catalog:|\\$\\{env:");

  @Option(
      names = "--config",
      order = SHARED,
      paramLabel = "FILE",
      description = "The project's millrace.yaml, or its folder.")
  @Nullable String config;

  @Option(
      names = "--profile",
      order = SHARED,
      paramLabel = "NAME",
      description = "A profile of millrace.yaml (default: MILLRACE_PROFILE).")
  @Nullable String profile;

  @Option(
      names = "--warehouse",
      order = SHARED,
      paramLabel = "PATH",
      description = "The folder or URL of the stored datasets.")
  @Nullable String warehouse;

  @Option(
      names = "--branch",
      order = SHARED,
      paramLabel = "NAME",
      description = "Write to this branch alone, and read from it first.")
  @Nullable String branch;

  @Option(
      names = "--source",
      order = SHARED,
      paramLabel = "ALIAS=PATH",
      description = "Read a source, or a dataset, from this path.")
  Map<String, String> sources = new LinkedHashMap<>();

  @Option(
      names = "--param",
      order = SHARED,
      paramLabel = "NAME=VALUE",
      description = "Set a parameter.")
  Map<String, String> params = new LinkedHashMap<>();

  @Option(
      names = "--classpath",
      order = SHARED,
      paramLabel = "PATHS",
      description = "More jars, folders of jars and class folders.")
  List<String> classpath = new ArrayList<>();

  @Option(
      names = "--engine-path",
      order = SHARED,
      paramLabel = "JAR|DIR",
      description = "An engine's jar, or a folder of them.")
  List<String> enginePath = new ArrayList<>();

  private @Nullable Project project;

  /** Returns the {@link ExitStatus}. */
  abstract int execute(Millrace millrace) throws IOException;

  /** The project's folder, or a source file or jar in it. */
  Path target() {
    return shell().workingFolder();
  }

  Project.Code load(Project project) {
    return project.loadLibraries();
  }

  /** Whether {@code --branch} may name one that is not there yet, and is no misspelling then. */
  boolean takesNewBranch() {
    return false;
  }

  /** Whether the command changes the warehouse. */
  boolean writes() {
    return false;
  }

  /** Lets a command add to what the configuration and the flags say. */
  void customize(Millrace.Builder builder) {}

  @Override
  int execute() throws IOException {
    return executeWith(load(project()));
  }

  /** Opens the runtime, does the command's work, and closes it. */
  final int executeWith(Project.Code code) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(code.loader());
    try (Progress progress = new Progress(console());
        Millrace millrace = orReject(() -> onBranch(builder(code)).listener(progress).build())) {
      console().maskWith(millrace.secrets());
      if (!(this instanceof PipelineCommand) && millrace.secrets().isInUse()) {
        // Nothing is planned, so the names come from the warehouse.
        millrace.datasets().list().forEach(dataset -> millrace.secrets().spare(dataset.alias()));
      }
      check(millrace);
      if (writes()) {
        announce(millrace);
      }
      return execute(millrace);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  /** A builder with all that the configuration and the flags say, but for the branch. */
  final Millrace.Builder builder(Project.Code code) {
    Millrace.Builder builder =
        project()
            .configuration()
            .applyTo(Millrace.builder())
            .environment(shell().environment())
            .runCommand(BuildFlags.runCommand(requireNonNull(spec).commandLine().getParseResult()))
            .classPath(code.loader(), code.entries());
    builder.pipelines(code::declare);
    if (Files.isRegularFile(target()) && !target().toString().endsWith(".jar")) {
      builder.partOfProject();
    }
    if (warehouse != null) {
      builder.warehouse(location(warehouse));
    }
    sources.forEach((alias, path) -> builder.standIn(alias, location(path)));
    params.forEach(builder::param);
    customize(builder);
    return builder;
  }

  final History history(Millrace millrace) {
    return new History(millrace.root(), console()::warning);
  }

  final Project project() {
    if (project == null) {
      project = openProject(console()::warning);
    }
    return project;
  }

  /** Makes the next {@link #project} read the settings again. */
  final void forgetProject() {
    project = null;
  }

  /** A path typed in the working folder, as the runtime wants it: starting at the project's. */
  final String location(String typed) {
    if (typed.isBlank()) {
      throw new UsageException("A path on the command line is empty. Is a shell variable not set?");
    }
    if (ELSEWHERE.matcher(typed).lookingAt() || new File(typed).isAbsolute()) {
      return typed;
    }
    Path way = project().configuration().folder().relativize(shell().workingFolder());
    return way.toString().isEmpty() ? typed : way + File.separator + typed;
  }

  private void announce(Millrace millrace) {
    String chosen = invocation().profile();
    console()
        .message(
            Style.DIM.on(
                "Writing to "
                    + millrace.root()
                    + (chosen == null ? "" : ", with the profile " + chosen)));
  }

  private Invocation invocation() {
    return Invocation.of(profile, shell().environment());
  }

  private void check(Millrace millrace) {
    if (millrace.root().localPath().filter(Files::isRegularFile).isPresent()) {
      throw new UsageException("The warehouse " + millrace.root() + " is a file. Name a folder.");
    }
    if (branch != null && !takesNewBranch()) {
      BranchCommand.require(branch, millrace);
    }
    // No error, as a project may hold settings for an engine that only some machines have.
    for (String name : project().configuration().engines().keySet()) {
      List<String> known =
          millrace.engines().providers().stream().map(EngineProvider::name).toList();
      if (!known.contains(name)) {
        console()
            .warning(
                "the settings under 'engines."
                    + name
                    + "' are unused: there is no such engine"
                    + Names.hint(name, known));
      }
    }
  }

  private Millrace.Builder onBranch(Millrace.Builder builder) {
    return branch == null ? builder : builder.branch(branch);
  }

  final Path requireTarget() {
    Path target = target();
    if (!Files.exists(target)) {
      throw new UsageException(
          "There is no project folder, .java or .sql file, or jar at "
              + target
              + (this instanceof PipelineCommand ? ". To pick a transform, use --select." : ""));
    }
    return target;
  }

  final Project openProject(Consumer<String> warn) {
    Path target = requireTarget();
    Configuration configuration =
        config == null
            ? Configuration.forTarget(target, shell().workingFolder(), invocation())
            : Configuration.at(shell().resolve(config), invocation());
    Project opened = new Project(configuration, shell().cache(), warn);
    classpath.stream()
        .flatMap(Pattern.compile(File.pathSeparator)::splitAsStream)
        .filter(entry -> !entry.isEmpty())
        .map(entry -> entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry)
        .forEach(entry -> opened.addLibrary(shell().resolve(entry)));
    enginePath.forEach(entry -> opened.addEngines(shell().resolve(entry)));
    String home = System.getProperty("millrace.home");
    if (home != null) {
      opened.addInstallation(Path.of(home));
    }
    return opened;
  }
}
