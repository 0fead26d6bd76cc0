/** The pieces from which the binder builds a plan. They know nothing of syntax. */
package org.legacyfmt.sql.lower;
