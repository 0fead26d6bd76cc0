package org.legacyfmt.benchmarks;

import java.util.LinkedHashMap;
import java.util.Map;

/** Measurements that share their data and a JVM. */
interface Suite {
    static Map<String, Suite> all(Workspace workspace) {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("hyper", new EventSuite(workspace));
        suites.put("small", EventSuite.small(workspace));
        suites.put("ticks", new TickSuite(workspace));
        suites.put("tpcds", new TpcdsSuite(workspace));
        suites.put("scaling", new ScalingSuite(workspace));
        suites.put("command-line", new CommandLineSuite(workspace));
        suites.put("sales", new HyperSuite(workspace));
        suites.put("tde", new TdeSuite(workspace));
        suites.put("q", new QSuite(workspace));
        suites.put("partitions", new PartitionSuite(workspace));
        suites.put("logs", new LogSuite(workspace));
        suites.put("sqlite1", new Sqlite1Suite(workspace));
        suites.put("fetch", new FetchSuite(workspace));
        suites.put("export", new ExportSuite(workspace));
        suites.put("tpch", new TpchSuite(workspace));
        suites.put("startup", new StartupSuite(workspace));
        suites.put("heap", new HeapSuite(workspace));
        return suites;
    }

    /** The value of -Xmx. */
    default String heap() {
        return "8g";
    }

    /** Makes whatever data is missing. */
    void generate() throws Exception;

    /** Prints its tables, and throws if answers disagree. */
    void measure() throws Exception;
}
