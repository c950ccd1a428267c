package dev.millrace.runtime.sink;

import static dev.millrace.runtime.sink.Sender.NOTES;
import static dev.millrace.runtime.sink.Sender.receipt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkIT {
  @TempDir Path folder;

  private Target target(String path) {
    return Sender.open(
        folder,
        SinkSpec.file("notes", path),
        Map.of("raw", SourceSpec.of("in"), "logs", SourceSpec.of("logs/*.csv")));
  }

  private static void deliver(Target target, int version) {
    target.replace(target.look(), Sender.notes(version, () -> {}), receipt(version, NOTES));
  }

  @Test
  void aKilledDeliveryLeavesTheOldFileAndItsDraftIsCleared() throws Exception {
    Target target = target("out/notes.csv");
    Path file = folder.resolve("out/notes.csv");
    deliver(target, 1);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    String first = Files.readString(file);
    Sender.killDuringDelivery(
        folder, "out/notes.csv", "", () -> assertThat(file).hasContent(first));
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(1, NOTES), true));

    deliver(target, 2);
    assertThat(Files.readAllLines(file)).hasSize(2001);
    assertThat(folder.resolve("out").toFile().list()).containsExactly("notes.csv");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  /** A folder in the file's place makes the last step fail, after the new receipt is written. */
  @Test
  void theFileTellsWhichReceiptHolds() throws IOException {
    Target target = target("notes.jsonl");
    Path file = folder.resolve("notes.jsonl");
    deliver(target, 2);
    byte[] second = Files.readAllBytes(file);
    deliver(target, 1);
    byte[] first = Files.readAllBytes(file);
    Runnable obstruct =
        () ->
            assertThat(file.toFile().delete() && file.resolve("folder").toFile().mkdirs()).isTrue();
    assertThatThrownBy(
            () -> target.replace(target.look(), Sender.notes(2, obstruct), receipt(2, NOTES)))
        .hasMessageContaining("Cannot write");
    Location.of(file).delete();

    Files.write(file, first);
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(1, NOTES), true));
    Files.write(file, second);
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(2, NOTES), true));
  }

  @Test
  void aFileThatWasTouchedIsKnownAndOneThatWasEditedIsNot() throws IOException {
    Target target = target("notes.csv");
    deliver(target, 1);
    Files.setLastModifiedTime(folder.resolve("notes.csv"), FileTime.fromMillis(0));
    assertThat(target.look()).isInstanceOf(Holding.Delivery.class);
    Files.writeString(folder.resolve("notes.csv"), "mine");
    assertThat(target.look()).isEqualTo(new Holding.Foreign());
  }

  @Test
  void sourcesAndTheWarehouseAreRefusedAlsoThroughLinks() throws IOException {
    Files.createSymbolicLink(
        folder.resolve("lake"), Files.createDirectories(folder.resolve("warehouse")));
    Files.createSymbolicLink(
        folder.resolve("inbox"), Files.createDirectories(folder.resolve("in")));
    assertThatThrownBy(() -> target("lake/a/b.csv")).hasMessageContaining("lies in the warehouse");
    assertThatThrownBy(() -> target("inbox/b.csv")).hasMessageContaining("The source 'raw'");
    assertThatThrownBy(() -> target("logs/b.csv")).hasMessageContaining("The source 'logs'");
    assertThatThrownBy(
            () ->
                Sender.open(
                    folder, SinkSpec.table("notes", "jdbc:sqlite:warehouse/a.db", "a"), Map.of()))
        .hasMessageContaining("lies in the warehouse");
    assertThat(target("logs/b.jsonl").look()).isEqualTo(new Holding.Nothing());
  }
}
