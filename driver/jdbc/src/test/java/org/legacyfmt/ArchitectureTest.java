package org.legacyfmt;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.TestDatabases;

/** Keeps dependencies one-way. A rule that finds no class to check fails. */
class ArchitectureTest {
    private static final String CORE = "org.legacyfmt.core..";
    private static final String[] FORMATS = {
        "org.legacyfmt.sqlite1..",
        "org.legacyfmt.q..",
        "org.legacyfmt.hyper..",
        "org.legacyfmt.tde..",
        "org.legacyfmt.packages.."
    };
    private static final String[] CALCITE = {"org.apache.calcite..", "org.legacyfmt.core.calcite.."};
    private static final String[] JDBC = {"java.sql..", "javax.sql.."};
    private static final Pattern FORMAT_NAME =
            Pattern.compile("(?i:sqlite|gdbm|(?<!duc)kdb|tableau)|Hyper(?!bol)|\\bq's");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/org/legacyfmt/testing/"))
            .importPackages("org.legacyfmt");

    @Test
    void readersKnowNoCalcite() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "org.legacyfmt.*.storage..",
                        "org.legacyfmt.*.typing..",
                        "org.legacyfmt.core.io..",
                        "org.legacyfmt.core.type..",
                        "org.legacyfmt.core.vector..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(CALCITE)
                .check(PRODUCT);
    }

    @Test
    void adaptersKnowNoJdbc() {
        noClasses()
                .that()
                .resideInAnyPackage(FORMATS)
                .or()
                .resideInAPackage(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(JDBC)
                .check(PRODUCT);
    }

    @Test
    void nothingButAFormatKnowsThatFormat() {
        for (String format : FORMATS) {
            assertThat(PRODUCT.containPackage(format.replace("..", "")))
                    .as(format)
                    .isTrue();
            noClasses()
                    .that()
                    .resideOutsideOfPackage(format)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(format)
                    .check(PRODUCT);
        }
    }

    @Test
    void theDriverNamesNoFormat() throws IOException {
        try (Stream<Path> files = Files.walk(TestDatabases.projectRoot().resolve("driver"))) {
            for (Path file : files.filter(ArchitectureTest::isSource).toList()) {
                assertThat(Files.readAllLines(file))
                        .as("the code of %s", file)
                        .filteredOn(line -> !line.matches("\\s*(//|/?\\*).*"))
                        .noneMatch(FORMAT_NAME.asPredicate());
            }
        }
    }

    @Test
    void theEngineKnowsNeitherSqlTextNorJdbc() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "org.legacyfmt.expression..",
                        "org.legacyfmt.function..",
                        "org.legacyfmt.plan..",
                        "org.legacyfmt.exec..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.calcite.sql..", "org.apache.calcite.rel..", "org.legacyfmt.sql..", "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("org.legacyfmt.(*)..").should().beFreeOfCycles().check(PRODUCT);
        slices().matching("org.legacyfmt.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .map(type -> type.getSimpleName()))
                .doesNotHaveDuplicates();
    }

    private static boolean isSource(Path file) {
        return Files.isRegularFile(file) && file.toString().replace('\\', '/').contains("/src/main/java/");
    }
}
