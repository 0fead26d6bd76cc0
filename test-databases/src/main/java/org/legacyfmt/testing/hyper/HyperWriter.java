package org.legacyfmt.testing.hyper;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * Writes a Hyper file, a block at a time, so that a table of any size needs little memory.
 *
 * <pre>{@code
 * try (HyperWriter db = new HyperWriter(file)) {
 *     db.table("orders", "id int not null", "region text collate en_US_CI", "price decimal(8,2)")
 *             .row(1, "West", new BigDecimal("9.50"))
 *             .row(2, null, 12)
 *             .delete(0, 0);
 * }
 * }</pre>
 *
 * <p>It leaves out what only Tableau's engine needs, such as samples and the directory's hash order, so the engine
 * cannot open its files. {@link HyperEngine} makes ones that both can read.
 */
public final class HyperWriter implements AutoCloseable {
    private static final int NEWEST_FORMAT = 4;
    private static final int FIRST_SCHEMA_NUMBER = 32;

    private final HyperContainer container;
    private final ColumnEncoder encoder;
    private final List<String> schemas = new ArrayList<>(List.of("public"));
    private final List<HyperTableWriter> tables = new ArrayList<>();
    private int schema;

    public HyperWriter(Path file) {
        this(file, NEWEST_FORMAT);
    }

    /** Writes format 0 to 4. */
    public HyperWriter(Path file, int format) {
        this.container = new HyperContainer(file, format);
        this.encoder = new ColumnEncoder(format);
    }

    /** Puts the tables that follow in a schema other than {@code public}. */
    public HyperWriter schema(String name) {
        if (!schemas.contains(name)) {
            schemas.add(name);
        }
        schema = schemas.indexOf(name);
        return this;
    }

    /** Picks any scheme that can hold each column of each block, rather than the smallest. */
    public HyperWriter randomSchemes(Random random) {
        encoder.randomize(random);
        return this;
    }

    /**
     * Starts a table. A column is {@code name type [not null] [collate name]}, with the name in double quotes if it has
     * spaces. The types are boolean, smallint, int, bigint, oid, decimal(p,s), real, double, date, time, timestamp,
     * timestamptz, interval, uuid, char(n), varchar(n), text, json, bytea and geography.
     */
    public HyperTableWriter table(String name, String... columns) {
        List<HyperColumn> parsed =
                Arrays.stream(columns).map(HyperColumn::parse).toList();
        HyperTableWriter table =
                new HyperTableWriter(container, encoder, tables.size(), FIRST_SCHEMA_NUMBER + schema, name, parsed);
        tables.add(table);
        return table;
    }

    /** The codes of the schemes written so far. */
    public Set<Integer> schemesUsed() {
        return encoder.schemesUsed();
    }

    @Override
    public void close() {
        try (container) {
            ObjectNode catalog = JsonNodeFactory.instance.objectNode().put("compressionMethod", "lz4");
            ArrayNode namespaces = catalog.putArray("namespaces");
            schemas.forEach(name -> namespaces.addObject().put("name", name));
            ArrayNode relations = catalog.putArray("relations");
            tables.forEach(table -> table.finish(relations.addObject()));
            container.put(HyperContainer.CATALOG, catalog.toString().getBytes(StandardCharsets.UTF_8));
        }
    }
}
