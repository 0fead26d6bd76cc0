package org.legacyfmt.jar;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.legacyfmt.testing.Queries;
import org.legacyfmt.testing.packages.PackageWriter;
import org.legacyfmt.testing.packages.SamplePackage;

/** The jar holds only a part of the zip library, which must be enough for every method that is read. */
class PackagesIT {
    @ParameterizedTest
    @ValueSource(ints = {PackageWriter.STORED, PackageWriter.DEFLATE, PackageWriter.DEFLATE64})
    void opensAPackage(int method, @TempDir Path folder) throws SQLException {
        Path book = new PackageWriter()
                .method(method)
                .add("book.twb", SamplePackage.workbook())
                .add(SamplePackage.BEANS, SamplePackage.beans())
                .write(folder.resolve("book.twbx"));

        try (Connection connection = Queries.connect(book)) {
            assertThat(Queries.rows(connection, "SELECT Variety FROM Beans")).containsExactly("Bourbon");
        }
    }
}
