package dev.millrace.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.export.TerminalText;
import dev.millrace.runtime.secret.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * All that the command prints: results on standard output and messages on standard error, in UTF-8,
 * with secrets masked and control characters escaped.
 */
public final class Console {
  private static final String LINE_UP_AND_ERASE = "\033[1A\033[2K";

  /** A wrapped line would take more rows than are erased later. */
  private static final String WRAP_OFF = "\033[?7l";

  private static final String WRAP_ON = "\033[?7h";

  private final Channel out;
  private final Channel err;
  private volatile UnaryOperator<String> mask = UnaryOperator.identity();
  private List<List<Span>> live = List.of();

  public Console(Channel out, Channel err) {
    this.out = out;
    this.err = err;
  }

  public void maskWith(Secrets secrets) {
    mask = secrets::mask;
  }

  /** Whether {@link #showLive} can be used. */
  public boolean isLive() {
    return err.terminal();
  }

  public void result(String text) {
    result(Style.PLAIN.on(text));
  }

  public void result(Span... line) {
    print(out, List.of(line));
  }

  public void result(Grid grid) {
    grid.lines(mask).forEach(line -> print(out, line));
  }

  public void message(String text) {
    message(Style.PLAIN.on(text));
  }

  public void message(Span... line) {
    print(err, List.of(line));
  }

  public void warning(String text) {
    message(Style.YELLOW.on("warning: "), Style.PLAIN.on(text));
  }

  public void error(String text) {
    message(Style.RED.on("error: "), Style.PLAIN.on(text));
  }

  /** Prints a document made of what {@link Json} takes. */
  public synchronized void json(Object document) {
    write(out, Json.text(document, mask) + "\n");
  }

  /** Prints rows exactly, except that a terminal never gets a control character. */
  public void rows(Format format, Schema schema, BatchReader rows) {
    format.write(schema, rows, out.terminal() ? TerminalText.stream(out.bytes()) : out.bytes());
  }

  /** Prints the first rows of a result as a table. */
  void table(Source source, long limit) {
    ByteArrayOutputStream table = new ByteArrayOutputStream();
    Format.writeMaskedTable(source.schema(), new FirstRows(source.read(), limit), table, mask);
    result(table.toString(UTF_8).stripTrailing());
  }

  /** Standard output itself, for a script that a shell reads. */
  public OutputStream raw() {
    return out.bytes();
  }

  /** Replaces the lines that stay below all other output. */
  synchronized void showLive(Grid grid) {
    String erase = LINE_UP_AND_ERASE.repeat(live.size());
    live = grid.lines(mask);
    write(err, erase + liveText());
  }

  private synchronized void print(Channel channel, List<Span> line) {
    write(err, LINE_UP_AND_ERASE.repeat(live.size()));
    write(channel, render(channel, line));
    write(err, liveText());
  }

  private String liveText() {
    return live.isEmpty()
        ? ""
        : live.stream()
            .map(line -> render(err, line))
            .collect(Collectors.joining("", WRAP_OFF, WRAP_ON));
  }

  private String render(Channel channel, List<Span> line) {
    StringBuilder text = new StringBuilder();
    for (Span span : line) {
      String safe = TerminalText.lines(mask.apply(span.text()));
      text.append(channel.colour() ? span.style().paint(safe) : safe);
    }
    return text.append('\n').toString();
  }

  private static void write(Channel channel, String text) {
    try {
      channel.bytes().write(text.getBytes(UTF_8));
      channel.bytes().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
