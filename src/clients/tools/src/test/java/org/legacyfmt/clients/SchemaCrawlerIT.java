package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.Sample;
import org.legacyfmt.testing.TestDatabases;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Index;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

class SchemaCrawlerIT {
    @TempDir
    Path folder;

    private final Logger log = Logger.getLogger("");
    private final List<Handler> usualHandlers = List.of(log.getHandlers());
    private final Queue<Throwable> swallowed = new ConcurrentLinkedQueue<>();
    private final Handler collector = new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord entry) {
            if (entry.getThrown() != null) {
                swallowed.add(entry.getThrown());
            }
        }
    };

    /** SchemaCrawler logs a failed call and goes on, so the log is where one shows. */
    @BeforeEach
    void watchTheLog() {
        usualHandlers.forEach(log::removeHandler);
        log.addHandler(collector);
        log.setLevel(Level.FINE);
    }

    @AfterEach
    void noCallFailed() {
        log.setLevel(Level.INFO);
        log.removeHandler(collector);
        usualHandlers.forEach(log::addHandler);
        assertThat(swallowed).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void crawlsAtTheHighestLevelOfDetail(Sample sample) throws Exception {
        Catalog catalog = crawl(sample.url(folder));
        Table lots = table(catalog, "lots");
        assertThat(lots.getSchema().getCatalogName()).isEqualTo(Sample.CATALOG);
        assertThat(lots.getSchema().getName()).isEqualTo(sample.schema());
        assertThat(lots.getColumns()).extracting(Column::getName).isEqualTo(Sample.COLUMNS);
        assertThat(lots.getColumns())
                .extracting(
                        column -> column.getColumnDataType().getJavaSqlType().getName())
                .startsWith("DATE")
                .endsWith("VARCHAR", "DOUBLE", "BIGINT", "TIMESTAMP");
        assertThat(catalog.getJdbcDriverInfo().getDriverProperties())
                .anyMatch(option -> option.getName().equals("charset"));
        assertThat(catalog.getDatabaseInfo().getProperties()).hasSizeGreaterThan(100);
    }

    @Test
    void findsKeysIndexesAndRemarksInAFolderOfDatabases() throws Exception {
        Catalog catalog = crawl(Queries.url(TestDatabases.path("demo")));
        assertThat(table(catalog, "orders").getPrimaryKey().getConstrainedColumns())
                .extracting(Column::getName)
                .containsExactly("order_id");
        assertThat(table(catalog, "products").getIndexes())
                .extracting(Index::getName)
                .contains("products_origin");
        assertThat(table(catalog, "trade").getRemarks()).contains("partitioned by date");
    }

    @Test
    void followsAForeignKey() throws Exception {
        Catalog catalog = crawl(Queries.url(TestDatabases.path("hyper/catalog.hyper")));
        assertThat(table(catalog, "orders").getImportedForeignKeys())
                .extracting(key -> key.getPrimaryKeyTable().getFullName())
                .containsExactly("catalog.\"Sales Data\".customers");
    }

    private static Catalog crawl(String url) throws Exception {
        SchemaCrawlerOptions options = SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                .withLoadOptions(LoadOptionsBuilder.builder()
                        .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                        .toOptions());
        try (DatabaseConnectionSource source =
                DatabaseConnectionSources.newDatabaseConnectionSource(url, new MultiUseUserCredentials())) {
            return SchemaCrawlerUtility.getCatalog(source, options);
        }
    }

    private static Table table(Catalog catalog, String name) {
        return catalog.getTables().stream()
                .filter(table -> table.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
