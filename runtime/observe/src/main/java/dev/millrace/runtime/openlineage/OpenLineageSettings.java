package dev.millrace.runtime.openlineage;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.event.ListenerProvider;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.secret.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where OpenLineage events go. Texts may hold {@code ${env:NAME}}.
 *
 * @param url a server; with no path of its own, events go to {@code /api/v1/lineage}
 * @param file gets one line for each event
 * @param namespace the namespace of the jobs
 * @param apiKey sent to the server as a bearer token
 */
public record OpenLineageSettings(
    @Nullable String url, @Nullable String file, String namespace, @Nullable String apiKey)
    implements ListenerProvider {
  public OpenLineageSettings {
    if ((url == null) == (file == null)) {
      throw new MillraceException("give either 'url' or 'file'");
    }
    if (url != null && !Secrets.isReferredToBy(url) && !isHttp(url)) {
      throw new MillraceException(
          "the 'url' must be like http://localhost:5000, with no password in it");
    }
    if (apiKey != null && !Secrets.isReferredToBy(apiKey)) {
      throw new MillraceException(
          "write 'apiKey' as ${env:NAME}, so that it is never stored or shown");
    }
  }

  /** From the keys that {@code millrace.yaml} has, which are named as the components are. */
  public static OpenLineageSettings of(Map<String, String> keys) {
    return new OpenLineageSettings(
        keys.get("url"),
        keys.get("file"),
        keys.getOrDefault("namespace", "millrace"),
        keys.get("apiKey"));
  }

  @Override
  public RunListener open(Path baseFolder, Secrets secrets) {
    return new OpenLineageListener(this, baseFolder, secrets);
  }

  private static boolean isHttp(String url) {
    try {
      URI uri = new URI(url);
      return ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
          && uri.getAuthority() != null
          && uri.getUserInfo() == null;
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
