package dev.millrace.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells local locations from remote ones without loading Hadoop. */
final class Urls {
  // A scheme has two letters at least, so that C:/data is a path.
  private static final Pattern URL =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?=/)(?://([^/]*))?(.*)", Pattern.DOTALL);
  private static final Pattern PASSWORD = Pattern.compile("[^:]+://[^/:]*:(?![0-9]+/).*@.*");

  private Urls() {}

  static boolean isUrl(String text) {
    return URL.matcher(text).matches();
  }

  /**
   * A remote path is taken as it is written, as Hadoop and Spark take it. A file URL is decoded.
   */
  static Location parse(String text, Map<String, String> settings) {
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw new IllegalArgumentException(text);
    }
    String scheme = url.group(1).toLowerCase(Locale.ROOT);
    if (PASSWORD.matcher(text).matches()) {
      throw new MillraceException(
          "A %s URL must not hold a password, as URLs are printed and stored. Give credentials as spark.hadoop.* settings."
              .formatted(scheme));
    }
    try {
      String authority = url.group(2) == null || url.group(2).isEmpty() ? null : url.group(2);
      if (!scheme.equals("file")) {
        return HadoopLocation.of(scheme, authority, url.group(3), settings);
      }
      String path = URLDecoder.decode(url.group(3).replace("+", "%2B"), UTF_8);
      return Location.of(new File(new URI(scheme, authority, path, null, null)).toPath());
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new MillraceException(
          "'%s' is not a usable URL: %s".formatted(text, e.getMessage()), e);
    }
  }

  static Location locate(URI uri, Map<String, String> settings) {
    return "file".equalsIgnoreCase(uri.getScheme())
        ? Location.of(Path.of(uri))
        : HadoopLocation.of(uri.getScheme(), uri.getAuthority(), uri.getPath(), settings);
  }
}
