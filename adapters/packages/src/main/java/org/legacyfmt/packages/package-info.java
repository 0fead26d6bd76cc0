/** Tableau packages: zips whose extracts other adapters read, shown under the names that the workbook gives them. */
package org.legacyfmt.packages;
