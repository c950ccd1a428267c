package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.Sha256;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A file, whose receipt lies in the warehouse. The two cannot change in one step, so the receipt
 * goes first, beside the one before it, and the file's hash tells which of them holds.
 *
 * @param receipts the JSON file with both
 */
record FileTarget(Location file, Format format, Location receipts) implements Target {
  /** While the file keeps its {@code stamp}, its hash need not be taken again. */
  private record Written(Receipt receipt, String format, String hash, String stamp) {
    Map<String, Object> fields() {
      return new TreeMap<>(
          Map.of("receipt", receipt.fields(), "as", format, "hash", hash, "stamp", stamp));
    }
  }

  @Override
  public String identity() {
    return file.toString();
  }

  @Override
  public Holding look() {
    try {
      Optional<Location.Entry> entry = file.stat();
      if (entry.isEmpty()) {
        return new Holding.Nothing();
      }
      if (entry.get().isFolder()) {
        throw new MillraceException(file + " is a folder. Name a file.");
      }
      return recognise(entry.get())
          .<Holding>map(
              written ->
                  new Holding.Delivery(
                      written.receipt(), written.format().equals(format.toString())))
          .orElseGet(Holding.Foreign::new);
    } catch (IOException e) {
      throw new MillraceException("Cannot read " + file + " or its receipt: " + e, e);
    }
  }

  @Override
  public long replace(Holding found, Source rows, Receipt receipt) {
    try {
      Optional<Location.Entry> entry = file.stat();
      List<Written> known =
          new ArrayList<>(entry.isEmpty() ? List.of() : recognise(entry.get()).stream().toList());
      file.deleteDrafts();
      AtomicLong count = new AtomicLong();
      file.write(
          out -> {
            MessageDigest digest = Sha256.start();
            count.set(
                format.write(
                    rows.schema(),
                    Interruptible.of(rows.read()),
                    new DigestOutputStream(out, digest)));
            known.add(0, new Written(receipt, format.toString(), Sha256.text(digest), ""));
            save(known);
          });
      save(
          List.of(
              new Written(
                  receipt,
                  format.toString(),
                  known.get(0).hash(),
                  file.stat().map(FileTarget::stamp).orElse(""))));
      return count.get();
    } catch (IOException | UncheckedIOException e) {
      throw new MillraceException(
          "Cannot write " + file + ": " + (e instanceof IOException ? e : e.getCause()), e);
    }
  }

  private Optional<Written> recognise(Location.Entry entry) throws IOException {
    if (receipts.stat().isEmpty()) {
      return Optional.empty();
    }
    List<Written> known = new ArrayList<>();
    for (StoredJson json : StoredJson.read(receipts).objects("written")) {
      known.add(
          new Written(
              Receipt.of(json.object("receipt")),
              json.text("as"),
              json.text("hash"),
              json.text("stamp")));
    }
    Optional<Written> untouched =
        known.stream().filter(written -> written.stamp().equals(stamp(entry))).findFirst();
    if (untouched.isPresent()) {
      return untouched;
    }
    MessageDigest digest = Sha256.start();
    try (InputStream content = Channels.newInputStream(file.open())) {
      content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    String hash = Sha256.text(digest);
    return known.stream().filter(written -> written.hash().equals(hash)).findFirst();
  }

  private void save(List<Written> known) throws IOException {
    StoredJson.write(receipts, Map.of("written", known.stream().map(Written::fields).toList()));
  }

  private static String stamp(Location.Entry entry) {
    return entry.size() + " " + entry.modified() + " " + entry.tag();
  }
}
