/** Turns sub-queries and lateral joins into ordinary joins, where their shape allows. */
package org.legacyfmt.sql.decorrelate;
