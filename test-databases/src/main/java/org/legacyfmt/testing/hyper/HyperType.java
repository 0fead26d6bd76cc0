package org.legacyfmt.testing.hyper;

/** The types of the catalog, with the bytes of one stored value: 0 for strings. */
enum HyperType {
    BOOL("Bool", 1),
    SMALL_INT("SmallInt", 2),
    INTEGER("Integer", 4),
    BIG_INT("BigInt", 8),
    OID("Oid", 4),
    NUMERIC("Numeric", 8),
    BIG_NUMERIC("BigNumeric", 16),
    FLOAT("Float", 4),
    DOUBLE("Double", 8),
    DATE("Date", 4),
    TIME("Time", 8),
    TIMESTAMP("Timestamp", 8),
    TIMESTAMP_TZ("TimestampTZ", 8),
    INTERVAL("Interval", 16),
    UUID("UUID", 16),
    CHAR1("Char1", 4),
    CHAR("Char", 0),
    VARCHAR("Varchar", 0),
    JSON("JSON", 0),
    BYTEA("Bytea", 0),
    GEOGRAPHY("Geography", 0);

    final String catalogName;
    final int width;

    HyperType(String catalogName, int width) {
        this.catalogName = catalogName;
        this.width = width;
    }

    static HyperType of(String sqlName, int size) {
        return switch (sqlName) {
            case "bool", "boolean" -> BOOL;
            case "smallint" -> SMALL_INT;
            case "int", "integer" -> INTEGER;
            case "bigint" -> BIG_INT;
            case "oid" -> OID;
            case "decimal", "numeric" -> size <= 18 ? NUMERIC : BIG_NUMERIC;
            case "real" -> FLOAT;
            case "double", "double precision" -> DOUBLE;
            case "date" -> DATE;
            case "time" -> TIME;
            case "timestamp" -> TIMESTAMP;
            case "timestamptz" -> TIMESTAMP_TZ;
            case "interval" -> INTERVAL;
            case "uuid" -> UUID;
            case "char" -> size <= 1 ? CHAR1 : CHAR;
            case "varchar", "text" -> VARCHAR;
            case "json" -> JSON;
            case "bytea" -> BYTEA;
            case "geography" -> GEOGRAPHY;
            default -> throw new IllegalArgumentException("Hyper has no type " + sqlName);
        };
    }
}
