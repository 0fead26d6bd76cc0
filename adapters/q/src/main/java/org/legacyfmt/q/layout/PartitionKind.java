package org.legacyfmt.q.layout;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.legacyfmt.q.storage.QColumnType;
import org.legacyfmt.q.storage.QType;

/** What partition folders are named by, which gives a table its virtual first column. */
public enum PartitionKind {
    DATE("date", QType.DATE),
    MONTH("month", QType.MONTH),
    YEAR("year", QType.INT),
    INT("int", QType.LONG);

    private final String columnName;
    private final QType type;

    PartitionKind(String columnName, QType type) {
        this.columnName = columnName;
        this.type = type;
    }

    public String columnName() {
        return columnName;
    }

    public QColumnType columnType() {
        return QColumnType.atomsOf(type);
    }

    /** The kind of a database whose partitions are named in these ways. Four digits are a year only if all are. */
    static PartitionKind ofMost(List<PartitionKind> kinds) {
        Multiset<PartitionKind> families = EnumMultiset.create(Lists.transform(kinds, PartitionKind::family));
        PartitionKind most = Collections.max(families.elementSet(), Comparator.comparingInt(families::count));
        return most == INT && !kinds.contains(INT) ? YEAR : most;
    }

    /** The kind itself, except that a year is also a number. */
    PartitionKind family() {
        return this == YEAR ? INT : this;
    }
}
