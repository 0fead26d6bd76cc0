package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.TestDatabases;

class ClassLoaderIT {
    private static final int ATTEMPTS = 50;

    @Test
    void theLoaderCanBeCollectedWhileTheThreadThatUsedItLivesOn() throws Exception {
        WeakReference<ClassLoader> loader = useAndDrop();
        // The JDK itself remembers the last record class that was compared, until the next loader takes its place.
        useAndDrop();
        for (int attempt = 0; attempt < ATTEMPTS && loader.get() != null; attempt++) {
            System.gc();
            Thread.sleep(100);
        }
        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> useAndDrop() throws Exception {
        try (URLClassLoader loader = PackagedJar.privateLoader()) {
            Driver driver = PackagedJar.newDriver(loader);
            try (Connection connection = driver.connect(Queries.url(TestDatabases.path("demo")), new Properties())) {
                assertThat(Queries.rows(connection, """
                                SELECT region, count(*), avg(price) FROM orders JOIN products ON id = product_id
                                WHERE origin IN (SELECT sym FROM trade WHERE date > '2024-01-02')
                                GROUP BY region ORDER BY region""")).isNotEmpty();
                assertThat(Queries.rows(connection.getMetaData().getColumns(null, null, "%", "%")))
                        .isNotEmpty();
                assertThat(Queries.rows(connection, "SELECT CAST('[1]' AS JSON) ->> 0"))
                        .containsExactly("1");
                assertThatThrownBy(() -> Queries.rows(connection, "SELECT nothing FROM orders"))
                        .isInstanceOf(SQLException.class);
            }
            driver.getClass().getMethod("deregister").invoke(null);
            return new WeakReference<>(loader);
        }
    }
}
