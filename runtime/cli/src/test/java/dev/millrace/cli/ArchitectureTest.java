package dev.millrace.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.millrace.api.spi.Materializer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The boundaries between the modules, which share one class path. */
class ArchitectureTest {
  private static final String API = "dev.millrace.api..";
  private static final String RUNTIME = "dev.millrace.runtime..";
  private static final String SPARK_ENGINE = "dev.millrace.engine.spark..";
  private static final String LOCAL_ENGINE = "dev.millrace.engine.local..";
  private static final String COMMAND = "dev.millrace.cli..";

  private static JavaClasses product;

  @BeforeAll
  static void importClasses() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    ImportOption noTests =
        location -> !location.matches(Pattern.compile(".*/test(-classes)?/dev/.*"));
    product = new ClassFileImporter().withImportOption(noTests).importPackages("dev.millrace");
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(product);
  }

  @Test
  void theApiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage(API)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(API, "java..", "org.jspecify..")
        .check(product);
  }

  /** ApiLayersTest holds the packages of the API. */
  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("dev.millrace.(**)")
        .should()
        .beFreeOfCycles()
        .check(product.that(resideOutsideOfPackage(API)));
  }

  @Test
  void enginesKnowOnlyTheApi() {
    forbid(SPARK_ENGINE, RUNTIME, COMMAND, LOCAL_ENGINE, "tech.tablesaw..");
    forbid(
        LOCAL_ENGINE,
        RUNTIME,
        COMMAND,
        SPARK_ENGINE,
        "org.apache.spark..",
        "io.delta..",
        "org.apache.hadoop..",
        "scala..");
  }

  @Test
  void theRuntimeKnowsNoEngineAndNoCommand() {
    forbid(
        RUNTIME,
        "dev.millrace.engine..",
        COMMAND,
        "org.apache.spark..",
        "tech.tablesaw..",
        "picocli..");
  }

  @Test
  void inputAndOutputKnowNothingOfPipelines() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..runtime.storage..",
            "..runtime.source..",
            "..runtime.parquet..",
            "..runtime.delta..",
            "..runtime.table..",
            "..runtime.export..",
            "..runtime.sink..",
            "..runtime.secret..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.millrace\\.api\\..*(Pipeline|Transform).*")
        .check(product);
  }

  @Test
  void theCommandReachesEnginesAndTablesThroughTheRuntime() {
    forbid(COMMAND, "dev.millrace.engine..", "org.apache..", "io.delta..", "tech.tablesaw..");
  }

  @Test
  void onePackageUsesTheInternalsOfDeltaSpark() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.millrace.engine.spark.delta.internals")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark.sql.delta..", "io.delta.sql..")
        .check(product);
  }

  @Test
  void onlyTheSparkEngineMaterializes() {
    classes()
        .that()
        .implement(Materializer.class)
        .and()
        .doNotHaveFullyQualifiedName("dev.millrace.runtime.store.MemoryTables")
        .should()
        .resideInAPackage(SPARK_ENGINE)
        .check(product);
  }
}
