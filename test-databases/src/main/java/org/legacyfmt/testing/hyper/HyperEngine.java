package org.legacyfmt.testing.hyper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.reflect.Reflection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tableau's own engine, as a reference for tests and benchmarks. It listens on a free loopback port, with usage
 * reporting off. The variable {@code HYPERD} names the program, which {@code src/build/fetch-hyperd} gets, and pgjdbc
 * must be on the class path.
 *
 * <p>The engine locks the files that it opens and may rewrite them, so give it copies.
 */
public final class HyperEngine implements AutoCloseable {
    /** The environment variable that names the program. */
    public static final String VARIABLE = "HYPERD";

    private static final String USER = "tableau_internal_user";
    private static final int DEFAULT_FORMAT = 4;
    private static final Pattern LISTENING = Pattern.compile("listening to 127\\.0\\.0\\.1:(\\d+)");

    private final Process process;
    private final Path folder;
    private final int port;

    private HyperEngine(Process process, Path folder, int port) {
        this.process = process;
        this.folder = folder;
        this.port = port;
    }

    public static boolean isAvailable() {
        return System.getenv(VARIABLE) != null;
    }

    /** Starts the engine with further settings, such as {@code --hard-concurrent-query-thread-limit=2}. */
    public static HyperEngine start(String... settings) {
        if (!isAvailable()) {
            throw new IllegalStateException("Set " + VARIABLE + " to what src/build/fetch-hyperd prints");
        }
        try {
            Path folder = Files.createTempDirectory("hyperd-");
            List<String> command = new ArrayList<>(List.of(
                    System.getenv(VARIABLE),
                    "run",
                    "--listen-connection=tab.tcp://127.0.0.1:0",
                    "--init-user=" + USER,
                    "--no-password",
                    "--skip-license",
                    "--enable-cdp-usage-data=0",
                    "--log-config=",
                    "--log-dir=" + folder));
            command.addAll(List.of(settings));
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            return new HyperEngine(process, folder, awaitPort(process));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates an empty database of the newest format, and connects to it. */
    public Connection create(Path file) throws SQLException {
        return create(file, DEFAULT_FORMAT);
    }

    /** Creates an empty database of format 0 to 4, and connects to it. */
    public Connection create(Path file, int format) throws SQLException {
        try (Connection connection = open()) {
            execute(connection, "CREATE DATABASE " + quote(file) + " WITH VERSION = " + format);
        }
        return connect(file);
    }

    /**
     * Connects to an existing database. Doubles are printed with all their digits. Changes have reached the file once
     * the last connection to it is closed.
     */
    public Connection connect(Path file) throws SQLException {
        Connection connection = open();
        execute(connection, "SET extra_float_digits = 3");
        execute(connection, "SET TIME ZONE 'UTC'");
        execute(connection, "ATTACH DATABASE " + quote(file) + " AS db");
        // The engine writes a file when it is detached, and would do that only some time after a plain close.
        return Reflection.newProxy(Connection.class, (proxy, method, arguments) -> {
            if (method.getName().equals("close") && !connection.isClosed()) {
                connection.setAutoCommit(true);
                execute(connection, "DETACH DATABASE db");
            }
            try {
                return method.invoke(connection, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        });
    }

    @Override
    public void close() {
        process.destroy();
        try {
            if (!process.waitFor(30, TimeUnit.SECONDS)) {
                process.destroyForcibly().waitFor();
            }
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Connection open() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", USER);
        properties.setProperty("sslmode", "disable");
        properties.setProperty("gssEncMode", "disable");
        properties.setProperty("preferQueryMode", "simple");
        properties.setProperty("assumeMinServerVersion", "9.0");
        // A database named as the user is the engine's word for none.
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/" + USER, properties);
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String quote(Path file) {
        return '"' + file.toAbsolutePath().toString().replace("\"", "\"\"") + '"';
    }

    /** The engine says which port it was given once it accepts connections. */
    private static int awaitPort(Process process) throws IOException {
        BufferedReader output = process.inputReader(UTF_8);
        StringBuilder said = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                return Integer.parseInt(listening.group(1));
            }
            said.append('\n').append(line);
        }
        throw new IOException("Tableau's engine did not start:" + said);
    }
}
