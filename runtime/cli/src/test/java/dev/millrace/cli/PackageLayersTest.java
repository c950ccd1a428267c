package dev.millrace.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Source;
import org.junit.jupiter.api.Test;

/**
 * No package cycles in the API and the local engine, apart from those that published names force.
 */
class PackageLayersTest {
  /** The manual has these in {@code frame}, though every layer of the API needs them. */
  private static final DescribedPredicate<JavaClass> TYPES =
      belongToAnyOf(
          Type.class,
          Field.class,
          Schema.class,
          JoinType.class,
          SchemaException.class,
          DataException.class);

  /** The manual has this in the root package. */
  private static final DescribedPredicate<JavaClass> BASE_EXCEPTION =
      belongToAnyOf(MillraceException.class);

  private static JavaClasses mainClasses(String... packages) {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests())
        .importPackages(packages);
  }

  private static final JavaClasses API = mainClasses("dev.millrace.api");

  /** A scan gives a {@code Source}, which the manual has in {@code spi} beside {@code Engine}. */
  @Test
  void theApiHasNoCycleAboveItsTypes() {
    slices()
        .matching("dev.millrace.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(alwaysTrue(), TYPES.or(BASE_EXCEPTION))
        .ignoreDependency(belongToAnyOf(Plan.Scan.class), belongToAnyOf(Source.class))
        .check(API);
  }

  @Test
  void theTypesNeedNothingElseOfTheApi() {
    DescribedPredicate<JavaClass> base = TYPES.or(BASE_EXCEPTION).or(simpleName("TypeParser"));
    noClasses()
        .that(base)
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.millrace..").and(not(base)).and(not(simpleNameEndingWith("[]"))))
        .check(API);
  }

  @Test
  void theLocalEngineHasNoCycle() {
    slices()
        .matching("dev.millrace.engine.(**)")
        .should()
        .beFreeOfCycles()
        .check(mainClasses("dev.millrace.engine.local"));
  }
}
