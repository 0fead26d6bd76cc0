/** The aggregate functions, each as arrays indexed by group. Groupings and window frames both use them. */
package org.legacyfmt.exec.accumulate;
