package org.legacyfmt.spark;

import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark in the test's own JVM, with two executor threads. */
final class LocalSpark {
    private LocalSpark() {}

    static SparkSession start(Path workspace) {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.local.dir", workspace.resolve("local").toString())
                .config(
                        "spark.sql.warehouse.dir",
                        workspace.resolve("warehouse").toString())
                .config("spark.sql.datetime.java8API.enabled", true)
                // Compiling code for each small query would take most of the time.
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                .getOrCreate();
    }

    static Dataset<Row> read(String url, String table) {
        return SparkSession.active()
                .read()
                .format("jdbc")
                .options(Map.of("url", url, "dbtable", table))
                .load();
    }
}
