package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** The live engines, each opened once, when it is first needed. */
public final class Engines implements AutoCloseable {
  private final Function<EngineProvider, EngineRequest> requests;
  private final Map<String, CompletableFuture<Engine<?>>> opened = new ConcurrentHashMap<>();

  public Engines(Function<EngineProvider, EngineRequest> requests) {
    this.requests = requests;
  }

  /** Starts opening an engine on a thread of its own, which no cancelled transform interrupts. */
  void start(EngineProvider provider) {
    opened.computeIfAbsent(provider.name(), unused -> open(provider));
  }

  private CompletableFuture<Engine<?>> open(EngineProvider provider) {
    provider
        .obstacle()
        .ifPresent(
            obstacle -> {
              throw new MillraceException(obstacle);
            });
    EngineRequest request = requests.apply(provider);
    return CompletableFuture.supplyAsync(
        () -> provider.open(request),
        work -> Threads.daemon("open " + provider.name(), request.classLoader(), work).start());
  }

  public Engine<?> get(EngineProvider provider) {
    try {
      return opened.computeIfAbsent(provider.name(), unused -> open(provider)).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof MillraceException known
          ? known
          : new MillraceException(
              "Cannot start the " + provider.name() + " engine: " + e.getCause(), e.getCause());
    }
  }

  @Override
  public void close() {
    for (CompletableFuture<Engine<?>> engine : opened.values()) {
      engine.thenAccept(Engine::close).exceptionally(failure -> null).join();
    }
    opened.clear();
  }
}
