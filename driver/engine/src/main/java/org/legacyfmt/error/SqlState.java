package org.legacyfmt.error;

/** Every SQLSTATE that the driver gives. The codes are the standard's, or PostgreSQL's where the standard has none. */
public enum SqlState {
    WARNING("01000"),
    MISSING_PARAMETER("07001"),
    INVALID_INDEX("07009"),
    CANNOT_CONNECT("08001"),
    CONNECTION_CLOSED("08003"),
    NOT_SUPPORTED("0A000"),
    TOO_MANY_ROWS("21000"),
    DATA_EXCEPTION("22000"),
    NUMBER_OUT_OF_RANGE("22003"),
    INVALID_DATETIME("22007"),
    DATETIME_OVERFLOW("22008"),
    DIVISION_BY_ZERO("22012"),
    INVALID_CAST("22018"),
    INVALID_ARGUMENT("22023"),
    INVALID_CURSOR_STATE("24000"),
    READ_ONLY("25006"),
    UNKNOWN_CATALOG("3D000"),
    UNKNOWN_SCHEMA("3F000"),
    FILE_CHANGED("40001"),
    INVALID_QUERY("42000"),
    SYNTAX_ERROR("42601"),
    AMBIGUOUS_NAME("42702"),
    UNKNOWN_COLUMN("42703"),
    TYPE_MISMATCH("42804"),
    UNKNOWN_FUNCTION("42883"),
    UNKNOWN_TABLE("42P01"),
    OUT_OF_MEMORY("53200"),
    OVER_LIMIT("54000"),
    TOO_COMPLEX("54001"),
    OBJECT_CLOSED("55000"),
    CANCELLED("57014"),
    IO_ERROR("58030"),
    TIMEOUT("HYT00"),
    INTERNAL_ERROR("XX000"),
    DATA_CORRUPTED("XX001");

    private final String code;

    SqlState(String code) {
        this.code = code;
    }

    public String code() {
        return code;
    }
}
