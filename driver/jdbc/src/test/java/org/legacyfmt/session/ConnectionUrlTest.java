package org.legacyfmt.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionUrlTest {
    @ParameterizedTest
    @ValueSource(strings = {"/data/a b", "C:\\100% #1\\x.hyper", "/data/日本", "/data/a=b", "/data/a;b"})
    void takesAPathAsItIs(String path) {
        assertThat(parse(path)).isEqualTo(new ConnectionUrl(path, Map.of()));
        assertThat(parse(path + ";threads=2")).isEqualTo(new ConnectionUrl(path, Map.of("threads", "2")));
    }

    @Test
    void theLongestPathThatExistsWins() {
        assertThat(parse("/a;threads=2", "/a", "/a;threads=2").options()).isEmpty();
        assertThat(parse("/a;x=1;threads=2", "/a", "/a;x=1"))
                .isEqualTo(new ConnectionUrl("/a;x=1", Map.of("threads", "2")));
    }

    @Test
    void aValueMayHoldEqualsSignsAndEmptyOptionsAreSkipped() {
        assertThat(parse("/a;; segments=/x=/y;", "/a").options()).isEqualTo(Map.of("segments", "/x=/y"));
    }

    @Test
    void anOptionNeedsAValue() {
        assertThatThrownBy(() -> parse("/a;threads", "/a")).hasMessageContaining("'threads'", "name=value");
    }

    @ParameterizedTest
    @CsvSource({
        "file:///data/a%20b, /data/a b",
        "file:/data/a b, /data/a b",
        "FILE://localhost/data/x, /data/x",
        "file:///data/100% #1, /data/100% #1",
        "file:data/x, data/x",
        "~data, ~data"
    })
    void readsFileUrisEscapedOrNot(String text, String path) {
        assertThat(UserPath.parse(text)).contains(Path.of(path));
    }

    @Test
    void aTildeIsTheHomeFolder() {
        assertThat(UserPath.parse("~/data")).contains(Path.of(System.getProperty("user.home"), "data"));
    }

    @Test
    void mutatedUrlsParseOrAreRefused() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] input = ConnectionUrlFuzzer.SEEDS
                    .get(round % ConnectionUrlFuzzer.SEEDS.size())
                    .getBytes(UTF_8);
            input[random.nextInt(input.length)] = (byte) random.nextInt(256);
            input[random.nextInt(input.length)] = (byte) ";=%/\0".charAt(random.nextInt(5));
            assertThatCode(() -> ConnectionUrlFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
        }
    }

    private static ConnectionUrl parse(String rest, String... existing) {
        return ConnectionUrl.parse(ConnectionUrl.PREFIX + rest, Set.of(existing)::contains);
    }
}
