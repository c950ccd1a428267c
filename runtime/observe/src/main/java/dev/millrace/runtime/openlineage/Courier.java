package dev.millrace.runtime.openlineage;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.secret.Secrets;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClient;
import io.openlineage.client.transports.ApiKeyTokenProvider;
import io.openlineage.client.transports.FileConfig;
import io.openlineage.client.transports.FileTransport;
import io.openlineage.client.transports.HttpConfig;
import io.openlineage.client.transports.HttpTransport;
import io.openlineage.client.transports.Transport;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Makes and sends events on a thread of its own, so that no run waits for the receiver. */
final class Courier {
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration LONGEST_FAREWELL = Duration.ofSeconds(10);

  private final OpenLineageSettings settings;
  private final Path base;
  private final Secrets secrets;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread sender = new Thread(work, "millrace-openlineage");
            sender.setDaemon(true);
            return sender;
          });

  /** Used by the sending thread alone. */
  private @Nullable OpenLineageClient client;

  private int waiting;
  private int lost;
  private boolean failing;
  private boolean over;
  private String cause = "the receiver is too slow";

  Courier(OpenLineageSettings settings, Path base, Secrets secrets) {
    this.settings = settings;
    this.base = base;
    this.secrets = secrets;
  }

  synchronized void send(Supplier<OpenLineage.RunEvent> event) {
    waiting++;
    thread.execute(() -> deliver(event));
  }

  /** Waits only while the receiver is taking events. */
  synchronized Optional<String> finish() {
    if (over) {
      return Optional.empty();
    }
    long deadline = System.nanoTime() + LONGEST_FAREWELL.toNanos();
    try {
      while (waiting > 0 && !failing && System.nanoTime() < deadline) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    over = true;
    thread.execute(this::closeClient);
    thread.shutdown();
    return lost + waiting == 0
        ? Optional.empty()
        : Optional.of(
            "OpenLineage did not get %s of the run's events: %s".formatted(lost + waiting, cause));
  }

  private void deliver(Supplier<OpenLineage.RunEvent> event) {
    if (isOver()) {
      return;
    }
    try {
      if (client == null) {
        client = new OpenLineageClient(transport());
      }
      client.emit(event.get());
      settle(null);
    } catch (IOException | RuntimeException | LinkageError e) {
      settle(e.getCause() == null ? e : e.getCause());
    }
  }

  private synchronized boolean isOver() {
    return over;
  }

  private synchronized void settle(@Nullable Throwable failure) {
    waiting--;
    failing = failure != null;
    if (failure != null) {
      lost++;
      cause =
          failure instanceof MillraceException
              ? String.valueOf(failure.getMessage())
              : failure.toString();
    }
    notifyAll();
  }

  private Transport transport() throws IOException {
    if (settings.file() != null) {
      Path file = base.resolve(secrets.expand(settings.file()));
      // The client only logs that it cannot write.
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      return new FileTransport(new FileConfig(file.toString()));
    }
    HttpConfig http = new HttpConfig();
    http.setUrl(URI.create(secrets.expand(requireNonNull(settings.url())).replaceFirst("/$", "")));
    http.setTimeoutInMillis((int) REQUEST_TIMEOUT.toMillis());
    if (settings.apiKey() != null) {
      ApiKeyTokenProvider key = new ApiKeyTokenProvider();
      key.setApiKey(secrets.expand(settings.apiKey()));
      http.setAuth(key);
    }
    return new HttpTransport(http);
  }

  private void closeClient() {
    try {
      if (client != null) {
        client.close();
      }
    } catch (Exception e) {
      LoggerFactory.getLogger(Courier.class).debug("Cannot close the OpenLineage client", e);
    }
  }
}
