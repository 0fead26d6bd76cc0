/** Result sets, which read column batches directly. */
package org.legacyfmt.jdbc.result;
