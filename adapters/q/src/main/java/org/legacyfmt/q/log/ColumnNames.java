package org.legacyfmt.q.log;

import java.util.List;

/**
 * The names of a signature's columns.
 *
 * @param names empty if nothing gives any that fit
 * @param origin for remarks: where they came from, or why there are none
 */
record ColumnNames(List<String> names, String origin) {}
