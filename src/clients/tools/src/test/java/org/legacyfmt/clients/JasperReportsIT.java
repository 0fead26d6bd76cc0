package org.legacyfmt.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.jasperreports.engine.JRParameter;
import net.sf.jasperreports.engine.JRPrintText;
import net.sf.jasperreports.engine.JasperCompileManager;
import net.sf.jasperreports.engine.JasperFillManager;
import net.sf.jasperreports.engine.JasperPrint;
import net.sf.jasperreports.engine.JasperReport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.legacyfmt.testing.Sample;

class JasperReportsIT {
    private static JasperReport report;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() throws Exception {
        try (InputStream design = JasperReportsIT.class.getResourceAsStream("lots.jrxml")) {
            report = JasperCompileManager.compileReport(design);
        }
    }

    @ParameterizedTest
    @EnumSource
    void fillsAReportWithParametersAndARowLimit(Sample sample) throws Exception {
        Map<String, Object> parameters = new HashMap<>(
                Map.of("since", Date.valueOf("2024-01-03"), "ids", List.of(1, 99), JRParameter.REPORT_MAX_COUNT, 3));
        try (Connection connection = DriverManager.getConnection(sample.url(folder))) {
            JasperPrint print = JasperFillManager.fillReport(report, parameters, connection);
            assertThat(print.getPages().get(0).getElements())
                    .extracting(element -> ((JRPrintText) element).getFullText())
                    .containsExactly(
                            "2024-01-02 00:00:00.0|1|Cerrado|10.0|2024-01-02T09:30:00.123456",
                            "2024-01-03 00:00:00.0|3|O'Neill 日本|5.0E9|2024-01-03T00:00",
                            "2024-02-29 00:00:00.0|4|null|30.0|null",
                            "total 21.25");
        }
    }
}
