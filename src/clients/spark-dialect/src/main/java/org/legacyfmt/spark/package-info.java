/** What Apache Spark needs to read through the driver. Spark loads it as a service, and nothing else refers to it. */
package org.legacyfmt.spark;
