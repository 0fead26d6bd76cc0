package org.legacyfmt.jdbc.metadata;

import org.legacyfmt.session.Layout;

/** The columns of each metadata result, as JDBC specifies them. */
final class Layouts {
    private static final Layout TABLE_NAME = Layout.EMPTY.text("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME");
    private static final Layout TYPE_NAME = Layout.EMPTY.text("TYPE_CAT", "TYPE_SCHEM", "TYPE_NAME");
    private static final Layout PROCEDURE_NAME =
            Layout.EMPTY.text("PROCEDURE_CAT", "PROCEDURE_SCHEM", "PROCEDURE_NAME");
    private static final Layout FUNCTION_NAME = Layout.EMPTY.text("FUNCTION_CAT", "FUNCTION_SCHEM", "FUNCTION_NAME");

    static final Layout CATALOGS = Layout.EMPTY.text("TABLE_CAT");
    static final Layout SCHEMAS = Layout.EMPTY.text("TABLE_SCHEM", "TABLE_CATALOG");
    static final Layout TABLE_TYPES = Layout.EMPTY.text("TABLE_TYPE");
    static final Layout TABLES = TABLE_NAME
            .text("TABLE_TYPE", "REMARKS", "TYPE_CAT", "TYPE_SCHEM", "TYPE_NAME")
            .text("SELF_REFERENCING_COL_NAME", "REF_GENERATION");
    static final Layout COLUMNS = TABLE_NAME
            .text("COLUMN_NAME")
            .integer("DATA_TYPE")
            .text("TYPE_NAME")
            .integer("COLUMN_SIZE", "BUFFER_LENGTH", "DECIMAL_DIGITS", "NUM_PREC_RADIX", "NULLABLE")
            .text("REMARKS", "COLUMN_DEF")
            .integer("SQL_DATA_TYPE", "SQL_DATETIME_SUB", "CHAR_OCTET_LENGTH", "ORDINAL_POSITION")
            .text("IS_NULLABLE", "SCOPE_CATALOG", "SCOPE_SCHEMA", "SCOPE_TABLE")
            .smallint("SOURCE_DATA_TYPE")
            .text("IS_AUTOINCREMENT", "IS_GENERATEDCOLUMN");
    static final Layout TABLE_PRIVILEGES = TABLE_NAME.text("GRANTOR", "GRANTEE", "PRIVILEGE", "IS_GRANTABLE");
    static final Layout COLUMN_PRIVILEGES =
            TABLE_NAME.text("COLUMN_NAME", "GRANTOR", "GRANTEE", "PRIVILEGE", "IS_GRANTABLE");
    static final Layout ROW_IDENTIFIERS = Layout.EMPTY
            .smallint("SCOPE")
            .text("COLUMN_NAME")
            .integer("DATA_TYPE")
            .text("TYPE_NAME")
            .integer("COLUMN_SIZE", "BUFFER_LENGTH")
            .smallint("DECIMAL_DIGITS", "PSEUDO_COLUMN");
    static final Layout PRIMARY_KEYS =
            TABLE_NAME.text("COLUMN_NAME").smallint("KEY_SEQ").text("PK_NAME");
    static final Layout FOREIGN_KEYS = Layout.EMPTY
            .text("PKTABLE_CAT", "PKTABLE_SCHEM", "PKTABLE_NAME", "PKCOLUMN_NAME")
            .text("FKTABLE_CAT", "FKTABLE_SCHEM", "FKTABLE_NAME", "FKCOLUMN_NAME")
            .smallint("KEY_SEQ", "UPDATE_RULE", "DELETE_RULE")
            .text("FK_NAME", "PK_NAME")
            .smallint("DEFERRABILITY");
    static final Layout INDEXES = TABLE_NAME
            .bool("NON_UNIQUE")
            .text("INDEX_QUALIFIER", "INDEX_NAME")
            .smallint("TYPE", "ORDINAL_POSITION")
            .text("COLUMN_NAME", "ASC_OR_DESC")
            .bigint("CARDINALITY", "PAGES")
            .text("FILTER_CONDITION");
    static final Layout TYPES = Layout.EMPTY
            .text("TYPE_NAME")
            .integer("DATA_TYPE", "PRECISION")
            .text("LITERAL_PREFIX", "LITERAL_SUFFIX", "CREATE_PARAMS")
            .smallint("NULLABLE")
            .bool("CASE_SENSITIVE")
            .smallint("SEARCHABLE")
            .bool("UNSIGNED_ATTRIBUTE", "FIXED_PREC_SCALE", "AUTO_INCREMENT")
            .text("LOCAL_TYPE_NAME")
            .smallint("MINIMUM_SCALE", "MAXIMUM_SCALE")
            .integer("SQL_DATA_TYPE", "SQL_DATETIME_SUB", "NUM_PREC_RADIX");
    static final Layout FUNCTIONS =
            FUNCTION_NAME.text("REMARKS").smallint("FUNCTION_TYPE").text("SPECIFIC_NAME");
    static final Layout FUNCTION_COLUMNS = routineColumns(FUNCTION_NAME)
            .integer("CHAR_OCTET_LENGTH", "ORDINAL_POSITION")
            .text("IS_NULLABLE", "SPECIFIC_NAME");
    static final Layout PROCEDURES = PROCEDURE_NAME
            .text("RESERVED1", "RESERVED2", "RESERVED3", "REMARKS")
            .smallint("PROCEDURE_TYPE")
            .text("SPECIFIC_NAME");
    static final Layout PROCEDURE_COLUMNS = routineColumns(PROCEDURE_NAME)
            .text("COLUMN_DEF")
            .integer("SQL_DATA_TYPE", "SQL_DATETIME_SUB", "CHAR_OCTET_LENGTH", "ORDINAL_POSITION")
            .text("IS_NULLABLE", "SPECIFIC_NAME");
    static final Layout USER_TYPES =
            TYPE_NAME.text("CLASS_NAME").integer("DATA_TYPE").text("REMARKS").smallint("BASE_TYPE");
    static final Layout SUPER_TYPES = TYPE_NAME.text("SUPERTYPE_CAT", "SUPERTYPE_SCHEM", "SUPERTYPE_NAME");
    static final Layout SUPER_TABLES = TABLE_NAME.text("SUPERTABLE_NAME");
    static final Layout ATTRIBUTES = TYPE_NAME
            .text("ATTR_NAME")
            .integer("DATA_TYPE")
            .text("ATTR_TYPE_NAME")
            .integer("ATTR_SIZE", "DECIMAL_DIGITS", "NUM_PREC_RADIX", "NULLABLE")
            .text("REMARKS", "ATTR_DEF")
            .integer("SQL_DATA_TYPE", "SQL_DATETIME_SUB", "CHAR_OCTET_LENGTH", "ORDINAL_POSITION")
            .text("IS_NULLABLE", "SCOPE_CATALOG", "SCOPE_SCHEMA", "SCOPE_TABLE")
            .smallint("SOURCE_DATA_TYPE");
    static final Layout PSEUDO_COLUMNS = TABLE_NAME
            .text("COLUMN_NAME")
            .integer("DATA_TYPE", "COLUMN_SIZE", "DECIMAL_DIGITS", "NUM_PREC_RADIX")
            .text("COLUMN_USAGE", "REMARKS")
            .integer("CHAR_OCTET_LENGTH")
            .text("IS_NULLABLE");
    static final Layout CLIENT_INFO =
            Layout.EMPTY.text("NAME").integer("MAX_LEN").text("DEFAULT_VALUE", "DESCRIPTION");

    private Layouts() {}

    private static Layout routineColumns(Layout name) {
        return name.text("COLUMN_NAME")
                .smallint("COLUMN_TYPE")
                .integer("DATA_TYPE")
                .text("TYPE_NAME")
                .integer("PRECISION", "LENGTH")
                .smallint("SCALE", "RADIX", "NULLABLE")
                .text("REMARKS");
    }
}
