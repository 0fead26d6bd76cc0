/** The Calcite adapter for Tableau Hyper files, and for the packages that hold them. */
package org.legacyfmt.hyper;
