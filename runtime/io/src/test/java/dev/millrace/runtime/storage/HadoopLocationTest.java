package dev.millrace.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopLocationTest {
  private static final Map<String, String> SETTINGS = Map.of("fs.s3a.secret.key", "hush");

  @TempDir Path folder;

  private Location parse(String text) {
    return Location.parse(text, folder, SETTINGS);
  }

  @Test
  void pathsAndFileUrlsAreLocal() {
    Path odd = folder.resolve("a b+c%2F");
    assertThat(parse("a b+c%2F"))
        .isEqualTo(Location.of(odd))
        .isEqualTo(parse(odd.toUri().toString()));
    assertThat(parse("09:30/x").localPath()).contains(folder.resolve("09:30/x"));
  }

  @Test
  void remotePathsAreTakenAsWrittenAndKeepTheirSettingsToThemselves() {
    Location file = parse("s3a://bucket/a b/").resolve("t=09:30/a%2Fb?.csv");
    assertThat(file).hasToString("s3a://bucket/a b/t=09:30/a%2Fb?.csv");
    assertThat(file.uri()).hasToString("s3a://bucket/a%20b/t=09:30/a%252Fb%3F.csv");
    assertThat(file.name()).isEqualTo("a%2Fb?.csv");
    assertThat(file.parent().parent()).isEqualTo(parse("s3a://bucket/a b"));
    assertThat(file.at(file.uri())).isEqualTo(file);
    assertThat(file.fileSystemSettings()).isEqualTo(SETTINGS);
    assertThat(parse("s3a://bucket").resolve("x")).hasToString("s3a://bucket/x");
    assertThat(parse("hdfs://name:8020/a@b")).hasToString("hdfs://name:8020/a@b");
  }

  @Test
  void passwordInAUrlIsRefusedWithoutBeingShown() {
    assertThatThrownBy(() -> parse("s3a://key:hu/sh@bucket/x"))
        .hasMessageContaining("must not hold a password")
        .hasMessageNotContaining("hu/sh");
  }

  @Test
  void missingConnectorIsNamed() {
    assertThatThrownBy(() -> parse("nosuch:/x").stat())
        .isInstanceOf(MillraceException.class)
        .hasMessageContaining("no Hadoop connector for 'nosuch'");
  }

  @Test
  void writesListsReadsAndDeletes() throws IOException {
    Location root = HadoopLocation.of("file", null, folder.toString(), Map.of());
    Location file = root.resolve("in here/b%20");
    assertThat(file.stat()).isEmpty();
    assertThat(file.parent().list()).isEmpty();
    assertThatThrownBy(file::open).isInstanceOf(NoSuchFileException.class);

    file.write("old".getBytes(UTF_8));
    file.write("0123456789".getBytes(UTF_8));
    root.resolve("in here/a").write(new byte[0]);
    assertThat(file.parent().list())
        .extracting(entry -> entry.location().name() + ":" + entry.size())
        .containsExactly("a:0", "b%20:10");
    try (SeekableByteChannel channel = file.open()) {
      ByteBuffer tail = ByteBuffer.allocate(3);
      channel.position(7).read(tail);
      assertThat(tail.array()).asString(UTF_8).isEqualTo("789");
      assertThat(channel.read(tail.clear())).isEqualTo(-1);
    }
    file.parent().delete();
    assertThat(folder).isEmptyDirectory();
  }
}
