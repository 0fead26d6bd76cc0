/** Reads what a workbook's XML, or a flow's JSON, says about its data. */
package org.legacyfmt.packages.workbook;
