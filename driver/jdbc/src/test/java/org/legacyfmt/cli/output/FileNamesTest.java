package org.legacyfmt.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FileNamesTest {
    @Property(seed = "7", tries = 300)
    void anyNamesBecomeDistinctVisibleFilesOfOneFolder(@ForAll("names") List<String> names) {
        List<String> files = FileNames.of(names, List.of());

        assertThat(files).hasSameSizeAs(names).allSatisfy(file -> {
            assertThat(Path.of("out", file).normalize().getParent()).isEqualTo(Path.of("out"));
            assertThat(file).doesNotStartWith(".").doesNotContainPattern("[\\\\/:*?\"<>|\\p{Cc}]");
            assertThat(file.getBytes(UTF_8)).hasSizeLessThanOrEqualTo(255);
        });
        assertThat(files)
                .map(file -> Normalizer.normalize(file, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates();
    }

    @Provide
    Arbitrary<List<String>> names() {
        Arbitrary<String> pieces =
                Arbitraries.of("a", "A", "_", "2", ".", "/", "\\", "\0", ":", "é", "e\u0301", "\ud800", "語".repeat(90));
        return pieces.list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts))
                .list()
                .ofMaxSize(30);
    }
}
