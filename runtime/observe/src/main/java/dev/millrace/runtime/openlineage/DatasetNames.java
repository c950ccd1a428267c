package dev.millrace.runtime.openlineage;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.storage.Location;
import io.openlineage.client.utils.DatasetIdentifier;
import io.openlineage.client.utils.filesystem.FilesystemDatasetUtils;
import io.openlineage.client.utils.jdbc.JdbcDatasetUtils;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names datasets by where they lie, as OpenLineage's conventions do, so that tools agree. */
final class DatasetNames {
  record Name(String namespace, String name) {}

  private static final Pattern URL = Pattern.compile("([A-Za-z][\\w+.-]+):(?://([^/]*))?(/.*)");

  private final Location root;
  private final Path base;
  private final String ownNamespace;
  private final Secrets secrets;

  DatasetNames(Location root, Path base, String ownNamespace, Secrets secrets) {
    this.root = root;
    this.base = base;
    this.ownNamespace = ownNamespace;
    this.secrets = secrets;
  }

  Name of(DatasetName dataset) {
    return at(root.resolve(dataset.alias()).uri());
  }

  /** A source whose address is a secret or in a catalog, and a query, go by their alias. */
  Name of(String alias, SourceSpec source) {
    String path = source.path();
    if (Secrets.isReferredToBy(path)
        || path.startsWith(SourceSpec.CATALOG)
        || source.options().containsKey("query")) {
      return new Name(ownNamespace, alias);
    }
    Object table = source.options().get("table");
    if (table != null) {
      return table(path, table.toString());
    }
    Matcher url = URL.matcher(path);
    try {
      return at(
          url.matches()
              ? new URI(url.group(1), url.group(2), url.group(3), null, null)
              : base.resolve(path).toUri());
    } catch (URISyntaxException | InvalidPathException e) {
      // The run reports the address.
      return new Name(ownNamespace, alias);
    }
  }

  private Name table(String url, String table) {
    Name name = masked(JdbcDatasetUtils.getDatasetIdentifier(url, table, new Properties()));
    // The client names SQL Server after its driver, and the specification does not.
    return new Name(
        name.namespace()
            .replaceFirst("^sqlserver://([^:/]+)$", "mssql://$1:1433")
            .replaceFirst("^sqlserver:", "mssql:"),
        name.name());
  }

  private Name at(URI place) {
    return masked(FilesystemDatasetUtils.fromLocation(place.normalize()));
  }

  private Name masked(DatasetIdentifier dataset) {
    return new Name(secrets.mask(dataset.getNamespace()), secrets.mask(dataset.getName()));
  }
}
