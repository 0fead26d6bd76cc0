package org.legacyfmt.packages;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.legacyfmt.core.UniqueNames;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.FormatSchema;
import org.legacyfmt.core.calcite.FormatTable;
import org.legacyfmt.packages.workbook.Captions;

/** An extract's tables under their author's names, or under the stored ones with the author's as remarks. */
final class CaptionedSchema extends FormatSchema {
    private final FormatSchema stored;
    private final List<CaptionedTable> tables = new ArrayList<>();

    CaptionedSchema(FormatSchema stored, Captions captions, boolean showsCaptions) {
        this.stored = stored;
        List<? extends FormatTable> storedTables = stored.formatTables();
        boolean isAlone =
                storedTables.stream().filter(table -> !table.isSystem()).count() == 1;
        IdentityHashMap<FormatTable, String> names = new IdentityHashMap<>();
        for (List<? extends FormatTable> ofSchema : storedTables.stream()
                .collect(Collectors.groupingBy(FormatTable::schemaName))
                .values()) {
            Iterator<String> unique = UniqueNames.forSql(ofSchema.stream()
                            .map(table -> captions.table(table.schemaName(), table.name(), isAlone))
                            .toList())
                    .iterator();
            ofSchema.forEach(table -> names.put(table, unique.next()));
        }
        for (FormatTable table : storedTables) {
            tables.add(new CaptionedTable(
                    table, names.getOrDefault(table, table.name()), captions, showsCaptions, tables));
        }
    }

    @Override
    public String description() {
        return stored.description();
    }

    @Override
    public List<CaptionedTable> formatTables() {
        return Collections.unmodifiableList(tables);
    }

    @Override
    public List<String> schemaNames() {
        return stored.schemaNames();
    }

    @Override
    public List<String> warnings() {
        return stored.warnings();
    }

    @Override
    public List<Unread> unread() {
        return stored.unread();
    }

    @Override
    public void close() {
        stored.close();
    }
}
