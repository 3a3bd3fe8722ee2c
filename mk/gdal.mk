# make gdal   compares our heights and extents with GDAL's, on many forms of one map
.PHONY: gdal
gdal: $(BUILD)/xmesh
	@XMESH=$(BUILD)/xmesh tests/gdal/run
