/** How a statement fails. */
package org.legacyfmt.error;
