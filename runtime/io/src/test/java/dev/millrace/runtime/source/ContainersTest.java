package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.storage.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Packed files, and how a file is known again. */
class ContainersTest extends FolderFixture {
  private static final String TEXT = "city,n\nKöln,1\n";

  static byte[] packed(String ending, byte[] content) throws IOException {
    if (ending.equals("zip")) {
      return zip(Map.of("a.csv", content));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String codec =
        Map.of("bz2", "bzip2", "zst", "zstd", "lz4", "lz4-framed").getOrDefault(ending, ending);
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(0);
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTime(1_700_000_000_000L);
        zip.putNextEntry(entry);
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  private OpenSource.FileSet files(String path) {
    return (OpenSource.FileSet) folder.open(path);
  }

  private String hash(String path) {
    return files(path).contentHash(files(path).files().get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst", "lz4", "deflate", "zip"})
  void aPackedFileHasThePlainOnesRowsAndHash(String ending) throws IOException {
    byte[] content = packed(ending, TEXT.getBytes(UTF_8));
    String file = folder.write("a.csv." + ending, content);

    assertThat(folder.rows(file)).containsExactly(row("Köln", 1L));
    assertThat(hash(file))
        .isEqualTo(hash(folder.write("a.csv", TEXT)))
        .isEqualTo(
            "sha256:" + HexFormat.of().formatHex(Sha256.start().digest(TEXT.getBytes(UTF_8))))
        .isNotEqualTo(files(file).storedHash(files(file).files().get(0)));
    folder
        .refuses(folder.write("b.csv." + ending, Arrays.copyOf(content, content.length - 9)))
        .hasMessageContaining("b.csv." + ending);
  }

  @Test
  void anArchiveIsReadAsAFolder() throws IOException {
    folder.write(
        "in.zip",
        zip(
            Map.of(
                "x/year=2024/a.csv", "n\n1\n".getBytes(UTF_8),
                "x/year=2025/b.jsonl", "{\"n\":2}".getBytes(UTF_8),
                "__MACOSX/x/a.csv", new byte[] {0},
                "README.txt", "Read me".getBytes(UTF_8))));

    assertThat(folder.rows("in.zip", "fileColumn", "file"))
        .containsExactly(
            row(1L, 2024L, "in.zip/x/year=2024/a.csv"),
            row(2L, 2025L, "in.zip/x/year=2025/b.jsonl"));
  }

  @Test
  void aChangedByteInAnArchiveIsNoticed() throws IOException {
    String archive =
        new String(zip(Map.of("a.csv", "n\n12345\n".getBytes(UTF_8))), StandardCharsets.ISO_8859_1);

    folder
        .refuses(
            folder.write(
                "a.zip", archive.replace("12345", "12346").getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessageContaining("does not match its checksum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkTellsTheEncoding(String encoding) {
    Charset charset = Charset.forName(encoding);

    assertThat(folder.rows(folder.write("a.csv", ("\ufeff" + TEXT).getBytes(charset))))
        .containsExactly(row("Köln", 1L));
    assertThat(folder.rows("a.csv", "encoding", "windows-1252")).containsExactly(row("Köln", 1L));
    assertThat(folder.rows(folder.write("a.json", "\ufeff{\"city\":\"Köln\"}".getBytes(charset))))
        .containsExactly(row("Köln"));
  }

  @Test
  void aDecodingErrorGivesItsLine() {
    folder
        .refuses(
            folder.write(
                "a.csv",
                ("city\r\n" + "Bonn\r\n".repeat(5000) + "Köln\r\n")
                    .getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessageContainingAll("line 5002", "'encoding'");
  }

  @Test
  void theStampChangesWithTheContentAlone() throws Exception {
    Path file = path.resolve(folder.write("a.csv", "n\n1\n"));
    FileTime modified = Files.getLastModifiedTime(file);
    Thread.sleep(50);
    String stamp = files("a.csv").files().get(0).stamp();
    assertThat(files("a.csv").files().get(0).stamp()).isEqualTo(stamp);

    Files.setLastModifiedTime(Files.writeString(file, "n\n2\n"), modified);
    Thread.sleep(50);

    assertThat(files("a.csv").files().get(0).stamp()).isNotEqualTo(stamp);
  }

  @Test
  void anEmptyFolderIsAnErrorUnlessTheSourceAllowsIt() {
    folder.write("in/part-0.csv", "");

    folder.refuses("in", "schema", "n: long").hasMessageContaining("'allowEmpty'");
    folder.refuses("in", "allowEmpty", true).hasMessageContaining("'schema'");
    assertThat(folder.rows("in", "schema", "n: long", "allowEmpty", true)).isEmpty();
    folder.write("in/part-1.csv", "n\n1\n");
    assertThat(folder.rows("in")).containsExactly(row(1L));
  }
}
