package org.legacyfmt.sqlite1;

import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.core.calcite.TableType;
import org.legacyfmt.core.scan.Scan;
import org.legacyfmt.core.scan.ScanRequest;
import org.legacyfmt.core.scan.TableDefinition;
import org.legacyfmt.sqlite1.storage.MasterTable;

/** Stands for a row of the catalogue that cannot be understood, and says why when it is used. */
final class UnreadableTable extends FormatTable {
    private final String name;
    private final MasterTable.Unreadable entry;

    UnreadableTable(String name, MasterTable.Unreadable entry) {
        this.name = name;
        this.entry = entry;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public TableType type() {
        return entry.isIndex() ? TableType.SYSTEM_TABLE : TableType.TABLE;
    }

    @Override
    public TableDefinition definition() {
        throw failure();
    }

    @Override
    public long estimatedRows() {
        return 0;
    }

    @Override
    public Scan planScan(ScanRequest request) {
        throw failure();
    }

    private FormatException failure() {
        return new FormatException(entry.fault(), entry.message() + " (the row for " + name + ")");
    }
}
