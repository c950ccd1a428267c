package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.storage.Sha256;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** Opens configured sinks, but never one that would write into a source or the warehouse. */
public final class Targets {
  private static final String RECEIPTS = "_state/sinks";

  private final Location warehouse;
  private final Sources sources;
  private final Map<String, SourceSpec> specs;
  private final Secrets secrets;
  private final ClassLoader classLoader;

  /** {@code specs} are the project's sources, and {@code classLoader} has the JDBC drivers. */
  public Targets(
      Location warehouse,
      Sources sources,
      Map<String, SourceSpec> specs,
      Secrets secrets,
      ClassLoader classLoader) {
    this.warehouse = warehouse;
    this.sources = sources;
    this.specs = new TreeMap<>(specs);
    this.secrets = secrets;
    this.classLoader = classLoader;
  }

  /** The {@link Receipt#warehouse} of this warehouse's deliveries. */
  public String sender() {
    return Sha256.of(warehouse.toString());
  }

  /** Reaches no database yet. The spec must have no {@linkplain SinkSpec#problems problems}. */
  public Target open(SinkSpec spec) {
    if (spec.isFile()) {
      Location file = sources.locate(secrets.expand(spec.address()));
      requireFree(file);
      // By a relative path, a project that is moved whole still knows its files.
      String base = sources.locate(".") + File.separator;
      String name =
          file.toString().startsWith(base)
              ? file.toString().substring(base.length())
              : file.toString();
      return new FileTarget(
          file,
          spec.format().orElseThrow(),
          warehouse.resolve(RECEIPTS).resolve(Sha256.of(name) + ".json"));
    }
    Server server =
        Server.of(
                spec.asSource(),
                sources.locate(".").localPath().orElseThrow(),
                secrets,
                classLoader)
            .orElseThrow(() -> new MillraceException(Dialect.SUPPORTED + "."));
    server.file().map(Location::of).ifPresent(this::requireFree);
    return new TableTarget(
        server, secrets.expand(spec.text("table")), new SourceTables(specs, secrets, classLoader));
  }

  private void requireFree(Location file) {
    try {
      if (file.isWithin(warehouse)) {
        throw new MillraceException(file + " lies in the warehouse. Choose a place outside it.");
      }
      for (Map.Entry<String, SourceSpec> source : specs.entrySet()) {
        if (sources.reads(source.getValue(), file)) {
          throw new MillraceException(
              "The source '%s' reads %s, and a sink never writes into a source. Choose another place."
                  .formatted(source.getKey(), file));
        }
      }
    } catch (IOException e) {
      throw new MillraceException("Cannot reach " + file + ": " + e, e);
    }
  }
}
