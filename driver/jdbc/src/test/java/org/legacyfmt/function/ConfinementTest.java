package org.legacyfmt.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Evaluators;
import org.legacyfmt.expression.Expression;
import org.legacyfmt.function.registry.ScalarFunction;
import org.legacyfmt.function.scalar.Functions;

/** SQL cannot open a path, load a class or reach the network. */
class ConfinementTest extends ExpressionTest {
    private static final String CONTENT = "only-in-the-file";
    private static final AtomicBoolean TRIPPED = new AtomicBoolean();

    @Test
    void noFunctionActsOnAPathAClassNameOrAnAddress(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file.json"), '"' + CONTENT + '"');
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            String address = "http://localhost:" + server.socket().getLocalPort() + "/";
            List<Expression> baits = Stream.of(
                            file.toString(), file.toUri().toString(), address, Tripwire.class.getName())
                    .<Expression>map(Constant::of)
                    .toList();
            List<Expression> arguments = new ArrayList<>(baits);
            arguments.addAll(List.of(Constant.of(1), Constant.ofValue(LocalDate.EPOCH)));

            List<String> outcomes = new ArrayList<>();
            for (ScalarFunction.Category category : ScalarFunction.Category.values()) {
                for (String name : Functions.names(category)) {
                    for (int count = 1; count <= 3; count++) {
                        Lists.cartesianProduct(Collections.nCopies(count, arguments))
                                .forEach(chosen -> outcomes.add(outcome(name, chosen)));
                    }
                }
            }

            assertThat(outcomes).contains(address + file).noneMatch(outcome -> outcome.contains(CONTENT));
            assertThat(server.accept()).isNull();
            assertThat(TRIPPED).isFalse();
        }
    }

    @Test
    void functionsUseNoClassThatCould() throws URISyntaxException {
        Path classes = Path.of(Functions.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        StringWriter report = new StringWriter();
        ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(
                        new PrintWriter(report),
                        new PrintWriter(report),
                        "-verbose:class",
                        "-include",
                        "org\\.legacyfmt\\.(function|expression)\\.(?!\\w+Test\\b).*",
                        classes.toString());

        assertThat(report.toString())
                .contains("java.math.BigDecimal")
                .doesNotContainPattern(
                        "-> (java\\.(io\\.(File|RandomAccess|ObjectInput)|nio\\.(file|channels)|net\\.|sql\\."
                                + "|util\\.ServiceLoader|lang\\.(reflect|ClassLoader|Process|Runtime\\s))|javax\\.|org\\.apache\\.calcite)");
    }

    @Test
    void calcitesOwnFunctionsAreOutOfReach() {
        assertResults("""
                extractvalue('<a/>', '/a') => error 42883
                xmltransform('<a/>', '<b/>') => error 42883
                system_user, user, current_user => legacyfmt|legacyfmt|legacyfmt
                """);
    }

    private static String outcome(String function, List<Expression> arguments) {
        try {
            return String.valueOf(Evaluators.valueOf(Functions.call(function, arguments, Instant.EPOCH)));
        } catch (QueryException e) {
            return e.getMessage();
        }
    }

    static final class Tripwire {
        static {
            TRIPPED.set(true);
        }

        private Tripwire() {}
    }
}
