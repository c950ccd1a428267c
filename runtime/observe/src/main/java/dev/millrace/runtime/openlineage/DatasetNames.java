package dev.millrace.runtime.openlineage;

import dev.millrace.api.DatasetName;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.storage.Location;
import java.io.File;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names datasets by where they lie, as OpenLineage's conventions do, so that tools agree. */
final class DatasetNames {
  record Name(String namespace, String name) {}

  private static final Pattern URL =
      Pattern.compile("([A-Za-z][\\w+.-]+)://(?:[^/@]*:[^/@]*@)?([^/;?]*)([^;?]*).*");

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
    Location table = root.resolve(dataset.alias());
    URI uri = table.uri();
    return at(
        table
            .localPath()
            .map(Path::toString)
            .orElseGet(
                () ->
                    uri.getScheme()
                        + "://"
                        + Objects.toString(uri.getAuthority(), "")
                        + uri.getPath()));
  }

  /** A source whose address is a secret, and a query, go by their alias. */
  Name of(String alias, SourceSpec source) {
    String path = source.path();
    if (Secrets.isReferredToBy(path) || source.options().containsKey("query")) {
      return new Name(ownNamespace, alias);
    }
    Object table = source.options().get("table");
    if (table == null) {
      return at(path);
    }
    Matcher url = URL.matcher(path.replaceFirst("^jdbc:", ""));
    if (!url.matches()) {
      return new Name(ownNamespace, alias);
    }
    String database = url.group(3).replaceFirst("^/", "");
    return new Name(
        url.group(1).replace("postgresql", "postgres") + "://" + url.group(2),
        database.isEmpty() ? table.toString() : database + "." + table);
  }

  private Name at(String place) {
    Matcher url = URL.matcher(secrets.mask(place));
    if (!url.matches()) {
      return new Name(
          "file",
          secrets.mask(new File(place).isAbsolute() ? place : base + File.separator + place));
    }
    String scheme = url.group(1).replaceFirst("^s3[an]$", "s3");
    return scheme.equals("file")
        ? new Name("file", url.group(3))
        : new Name(scheme + "://" + url.group(2), url.group(3).replaceFirst("^/", ""));
  }
}
