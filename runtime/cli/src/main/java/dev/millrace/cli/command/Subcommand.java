package dev.millrace.cli.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Expr;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.Printing;
import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.plan.PlanningException;
import dev.millrace.runtime.plan.Problem;
import dev.millrace.sql.Sql;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * A command that does something. It turns failures into messages and exit statuses. To add one,
 * extend this, {@link ProjectCommand} or {@link PipelineCommand}, and list it in {@link
 * MillraceCommand}.
 */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExample:%n",
    separator = " ")
abstract class Subcommand implements Callable<Integer> {
  /** Where the flags that all commands share stand in the help. */
  static final int SHARED = 100;

  @Spec @Nullable CommandSpec spec;

  @Option(
      names = "--json",
      order = SHARED + 1,
      description = "Print the result as one JSON document.")
  boolean json;

  @Option(
      names = {"-v", "--verbose"},
      order = SHARED + 2,
      description = "Show stack traces and the libraries' warnings.")
  boolean verbose;

  /** Returns the {@link ExitStatus}. */
  abstract int execute() throws IOException;

  @Override
  public final Integer call() {
    if (verbose) {
      LibraryLog.showWarnings();
    }
    Printing printing =
        new Printing(
            printsOnlyItsResult() ? console()::message : console()::result, console()::message);
    try (printing) {
      return reportingFailure(this::execute);
    } catch (IOException | UncheckedIOException closedOutput) {
      return ExitStatus.FAILED;
    }
  }

  /** Work that returns an {@link ExitStatus}. */
  interface Work {
    int perform() throws IOException;
  }

  /** Turns a failure into a message and a status, and throws only when nobody reads the output. */
  final int reportingFailure(Work work) throws IOException {
    try {
      return work.perform();
    } catch (PlanningException e) {
      return fail(e, e.problems(), ExitStatus.REJECTED);
    } catch (UsageException e) {
      return fail(e, List.of(), ExitStatus.REJECTED);
    } catch (IOException
        | RuntimeException
        | LinkageError
        | VirtualMachineError
        | AssertionError e) {
      // A reader such as 'head' has seen enough.
      if (String.valueOf(e.getMessage()).endsWith("Broken pipe")) {
        throw new IOException("Broken pipe", e);
      }
      return fail(e, List.of(), ExitStatus.FAILED);
    }
  }

  /** Whether what transforms and libraries print is kept off standard output. */
  boolean printsOnlyItsResult() {
    return true;
  }

  final MillraceCommand root() {
    return (MillraceCommand) requireNonNull(spec).root().userObject();
  }

  final Console console() {
    return root().console;
  }

  final Shell shell() {
    return root().shell;
  }

  /** Prints a result as the document under {@code --json}, and otherwise as the grid. */
  final int show(Object document, Grid grid) {
    if (json) {
      console().json(document);
    } else {
      console().result(grid);
    }
    return ExitStatus.DONE;
  }

  /** Prints a result as the document under {@code --json}, and otherwise as the sentence. */
  final int show(Object document, String sentence) {
    if (json) {
      console().json(document);
    } else {
      sentence.lines().forEach(console()::result);
    }
    return ExitStatus.DONE;
  }

  /** Does work in which a failure means that the arguments were wrong. */
  static <T> T orReject(Supplier<T> work) {
    try {
      return work.get();
    } catch (PlanningException e) {
      throw e;
    } catch (MillraceException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  /** The SQL condition that a flag was given. */
  static Expr predicate(String flag, String text) {
    try {
      return Sql.expression(text);
    } catch (MillraceException e) {
      throw new UsageException("Cannot read the predicate of " + flag + ". " + e.getMessage(), e);
    }
  }

  private int fail(Throwable failure, List<Problem> problems, int status) {
    String message = describe(failure);
    console().error(message);
    if (verbose) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      console().message(trace.toString());
    }
    if (json) {
      console().json(RunDocument.failure(message, problems));
    }
    return status;
  }

  final String describe(Throwable failure) {
    if (failure instanceof MillraceException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof OutOfMemoryError) {
      return "The rows do not fit in memory. Give Java more, as in MILLRACE_OPTS=-Xmx16g.";
    }
    return failure + (verbose ? "" : " (--verbose shows where)");
  }
}
