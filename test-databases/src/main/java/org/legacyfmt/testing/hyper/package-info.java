/** Makes Hyper files: in pure Java from the format's description, or with Tableau's engine. */
package org.legacyfmt.testing.hyper;
