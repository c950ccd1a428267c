package dev.millrace.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.secret.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;

/** Files in a temporary folder, read as the source {@code things}. */
public final class TestFolder {
  private final Path folder;

  public TestFolder(Path folder) {
    this.folder = folder;
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** A path with options, given as name, value, name, value. */
  public static SourceSpec spec(String path, Object... options) {
    SourceSpec spec = SourceSpec.of(path);
    for (int i = 0; i < options.length; i += 2) {
      spec = spec.with((String) options[i], options[i + 1]);
    }
    return spec;
  }

  public String write(String path, String text) {
    return write(path, text.getBytes(UTF_8));
  }

  public String write(String path, byte[] content) {
    try {
      Files.createDirectories(folder.resolve(path).getParent());
      // A fresh file may be waited for.
      Files.setLastModifiedTime(
          Files.write(folder.resolve(path), content),
          FileTime.from(Instant.now().minusSeconds(60)));
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Sources sources() {
    return new Sources(
        folder, Map.of(), new Secrets(Map.of("PASSWORD", "hunter2")), getClass().getClassLoader());
  }

  public OpenSource open(String path, Object... options) {
    return sources().open("things", spec(path, options));
  }

  public Source read(String path, Object... options) {
    return open(path, options).all();
  }

  public List<List<Object>> rows(String path, Object... options) {
    return read(path, options).read().toRows();
  }

  List<List<Object>> csv(String text, Object... options) {
    return rows(write("a.csv", text), options);
  }

  AbstractThrowableAssert<?, ?> refuses(String path, Object... options) {
    return assertThatThrownBy(() -> rows(path, options))
        .isInstanceOf(MillraceException.class)
        .hasMessageStartingWith("Cannot read source 'things': ");
  }

  AbstractThrowableAssert<?, ?> refusesCsv(String text, Object... options) {
    return refuses(write("a.csv", text), options);
  }
}
