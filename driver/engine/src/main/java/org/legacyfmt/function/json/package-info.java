/** Functions that read, build and change JSON. */
package org.legacyfmt.function.json;
