package org.legacyfmt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.legacyfmt.testing.Queries.connect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls every method of every JDBC object, with sensible arguments and with senseless ones, open and closed. */
class SweepTest {
    private static final String QUERY = "SELECT name FROM products";

    /** What JDBC lets a closed object go on answering. */
    private static final Set<String> ANSWER_WHEN_CLOSED = Set.of(
            "close",
            "isClosed",
            "isValid",
            "abort",
            "unwrap",
            "isWrapperFor",
            "beginRequest",
            "endRequest",
            "enquoteLiteral",
            "enquoteNCharLiteral",
            "enquoteIdentifier",
            "isSimpleIdentifier");

    private interface Maker {
        Object make(Connection connection) throws SQLException;
    }

    private record Subject(Class<?> type, Maker maker) {
        @Override
        public String toString() {
            return type.getSimpleName();
        }
    }

    static Stream<Subject> closeable() {
        return Stream.of(
                new Subject(Connection.class, connection -> connect("demo/shop")),
                new Subject(Statement.class, Connection::createStatement),
                new Subject(PreparedStatement.class, SweepTest::prepared),
                new Subject(ResultSet.class, SweepTest::onFirstRow));
    }

    static Stream<Subject> all() {
        return Stream.concat(
                closeable(),
                Stream.of(
                        new Subject(Driver.class, connection -> new LegacyDriver()),
                        new Subject(DataSource.class, connection -> new LegacyDataSource()),
                        new Subject(DatabaseMetaData.class, Connection::getMetaData),
                        new Subject(
                                ResultSetMetaData.class,
                                connection -> onFirstRow(connection).getMetaData()),
                        new Subject(
                                ParameterMetaData.class,
                                connection -> prepared(connection).getParameterMetaData()),
                        new Subject(Array.class, connection -> connection.createArrayOf("integer", new Object[] {1}))));
    }

    @ParameterizedTest
    @MethodSource("all")
    void onlyFittingSqlExceptionsLeave(Subject subject) throws Exception {
        List<String> faults = new ArrayList<>();
        try (Connection connection = connect("demo/shop")) {
            Object target = subject.maker().make(connection);
            for (Method method : methods(subject)) {
                for (Object[] arguments :
                        List.of(sensible(method), senseless(method, -1), senseless(method, Integer.MAX_VALUE))) {
                    Throwable thrown = call(target, method, arguments);
                    if (thrown != null && !isFitting(thrown) && !(method.isDefault() && isTheJdks(target, method))) {
                        faults.add(method + Arrays.toString(arguments) + ": " + thrown);
                    }
                    if (method.getName().matches("close|abort|free|next|clearParameters|getMoreResults")) {
                        close(target);
                        target = subject.maker().make(connection);
                    }
                }
            }
            close(target);
        }
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("closeable")
    void aClosedObjectRefusesEverything(Subject subject) throws Exception {
        try (Connection connection = connect("demo/shop")) {
            Object target = subject.maker().make(connection);
            close(target);
            assertRefusesEverything(subject, target);
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void closingTheConnectionClosesWhatItMade(Subject subject) throws Exception {
        Object target;
        try (Connection connection = connect("demo/shop")) {
            target = subject.maker().make(connection);
        }
        if (target instanceof Statement || target instanceof ResultSet) {
            assertRefusesEverything(subject, target);
        }
        for (Method method : methods(subject)) {
            Throwable thrown = call(target, method, sensible(method));
            assertThat(thrown == null || isFitting(thrown) || isTheJdks(target, method))
                    .as("%s: %s", method, thrown)
                    .isTrue();
        }
        close(target);
    }

    @Test
    void everyMetadataMethodAnswers() throws Exception {
        try (Connection connection = connect("demo")) {
            for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
                assertThat(call(connection.getMetaData(), method, senseless(method, 0)))
                        .as("%s", method)
                        .isNull();
            }
        }
    }

    private static void assertRefusesEverything(Subject subject, Object target) throws Exception {
        for (Method method : methods(subject)) {
            if (!ANSWER_WHEN_CLOSED.contains(method.getName())) {
                assertThat(call(target, method, sensible(method)))
                        .as("%s", method)
                        .isInstanceOf(SQLException.class);
            }
        }
    }

    private static boolean isFitting(Throwable thrown) {
        return thrown instanceof SQLException failure
                && failure.getMessage() != null
                && failure.getSQLState() != null
                && !failure.getSQLState().equals("XX000")
                && failure.getSQLState().equals("0A000") == failure instanceof SQLFeatureNotSupportedException;
    }

    /** The JDK's own default methods refuse without a state, and JDBC has some of them throw for a null. */
    private static boolean isTheJdks(Object target, Method method) throws NoSuchMethodException {
        boolean inherited = target.getClass()
                .getMethod(method.getName(), method.getParameterTypes())
                .getDeclaringClass()
                .isInterface();
        return inherited
                && method.getName().matches("enquote.*|isSimpleIdentifier|.*Sharding.*|createConnectionBuilder");
    }

    private static List<Method> methods(Subject subject) {
        return Arrays.stream(subject.type().getMethods())
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    private static Throwable call(Object target, Method method, Object[] arguments) throws IllegalAccessException {
        try {
            method.invoke(target, arguments);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    private static Object[] sensible(Method method) {
        boolean takesSql = method.getName().matches("execute.*|prepare.*");
        Map<Class<?>, Object> samples = Map.of(String.class, takesSql ? QUERY : "name", Class.class, Wrapper.class);
        Object[] arguments = senseless(method, 1);
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = samples.getOrDefault(method.getParameterTypes()[i], arguments[i]);
        }
        return arguments;
    }

    private static Object[] senseless(Method method, int number) {
        Map<Class<?>, Object> primitives = Map.of(
                boolean.class,
                number > 0,
                byte.class,
                (byte) number,
                short.class,
                (short) number,
                int.class,
                number,
                long.class,
                (long) number,
                float.class,
                Float.NaN,
                double.class,
                Double.NaN);
        return Arrays.stream(method.getParameterTypes()).map(primitives::get).toArray();
    }

    private static PreparedStatement prepared(Connection connection) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(QUERY + " WHERE id > ?");
        statement.setInt(1, 0);
        return statement;
    }

    private static ResultSet onFirstRow(Connection connection) throws SQLException {
        ResultSet result = connection.createStatement().executeQuery(QUERY);
        assertThat(result.next()).isTrue();
        return result;
    }

    private static void close(Object target) throws Exception {
        if (target instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }
}
