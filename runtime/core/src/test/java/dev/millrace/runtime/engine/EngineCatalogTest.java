package dev.millrace.runtime.engine;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.split;
import static dev.millrace.api.frame.Functions.upper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.plan.PlanningException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineCatalogTest {
  @TempDir Path folder;

  /** Runs on the local engine, but declares less. */
  public static class Modest implements EngineProvider {
    @Override
    public String name() {
      return "modest";
    }

    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Capabilities capabilities() {
      return Capabilities.all()
          .without(Capabilities.Feature.EXPLODE, Capabilities.Feature.MATERIALIZE)
          .without(ScalarFunction.UPPER)
          .without(Type.Kind.ARRAY);
    }

    @Override
    public Engine<?> open(EngineRequest request) {
      return EngineCatalog.discover(request.classLoader())
          .find("local")
          .orElseThrow()
          .open(request);
    }
  }

  public static final class Twin extends Modest {}

  public static final class TooNew extends Modest {
    @Override
    public int spiVersion() {
      return SPI_VERSION + 1;
    }
  }

  public static final class Broken extends Modest {
    @Override
    public Capabilities capabilities() {
      throw new NoClassDefFoundError("org/example/Driver");
    }
  }

  private ClassLoader loaderWith(String... providers) throws IOException {
    Files.write(
        Files.createDirectories(folder.resolve("META-INF/services"))
            .resolve(EngineProvider.class.getName()),
        List.of(providers));
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  @Test
  void brokenEnginesAreDiagnosedAndStopNoOther() throws IOException {
    EngineCatalog catalog =
        EngineCatalog.discover(
            loaderWith("org.example.Missing", Broken.class.getName(), Modest.class.getName()));

    assertThat(catalog.providers())
        .extracting(EngineProvider::name)
        .contains("local", "modest", "spark");
    assertThat(catalog.problems()).hasSize(2);
    assertThat(catalog.whyMissing("other"))
        .contains(
            "org.example.Missing not found", "Broken", "NoClassDefFoundError: org/example/Driver");
  }

  @Test
  void twoEnginesWithOneNameAreBothRefused() throws IOException {
    EngineCatalog catalog =
        EngineCatalog.discover(loaderWith(Modest.class.getName(), Twin.class.getName()));

    assertThat(catalog.find("modest")).isEmpty();
    assertThat(catalog.whyMissing("modest"))
        .contains("Two engines are named 'modest'", "$Modest", "$Twin", "Remove one.");
  }

  @Test
  void anEngineForANewerRuntimeSaysSo() throws IOException {
    assertThat(EngineCatalog.discover(loaderWith(TooNew.class.getName())).problems())
        .singleElement()
        .asString()
        .contains("was built for SPI version 2, and this Millrace has version 1. Upgrade Millrace");
  }

  @Test
  void planningRefusesWhatAnEngineDoesNotDeclare() throws IOException {
    Files.writeString(folder.resolve("lines.csv"), "id,line\n1,a b\n");
    TransformBuilder words =
        TransformDefinition.builder("words")
            .input("lines")
            .compute(
                arguments ->
                    arguments.frame("lines").select(explode(split(upper(col("line")), " "))));

    try (Millrace millrace =
        Millrace.builder()
            .baseFolder(folder)
            .source("lines", "lines.csv")
            .classPath(loaderWith(Modest.class.getName()), List.of())
            .pipeline(PipelineDefinition.builder("p").engine("modest").add(words).build())
            .build()) {
      assertThatThrownBy(() -> millrace.plan(RunOptions.ALL))
          .isInstanceOf(PlanningException.class)
          .hasMessageContainingAll(
              "words: the engine 'modest' does not support ",
              "explode",
              "the function upper",
              "the type array");
    }
  }
}
