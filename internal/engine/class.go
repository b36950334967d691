package engine

// classTree gives the parent of each class that scripts commonly test for. The
// game's own config is not available, so every other class hangs below one of these.
var classTree = map[Name]Name{
	"allvehicles": "all", "land": "allvehicles", "air": "allvehicles", "ship": "allvehicles",
	"man": "land", "camanbase": "man",
	"landvehicle": "land", "car": "landvehicle", "motorcycle": "landvehicle", "tank": "landvehicle",
	"truck": "car", "wheeled_apc": "car", "apc": "tank", "tracked_apc": "tank",
	"staticweapon": "landvehicle", "staticmgweapon": "staticweapon", "staticcannon": "staticweapon",
	"staticmortar": "staticweapon", "staticatweapon": "staticweapon", "staticaaweapon": "staticweapon",
	"helicopter": "air", "plane": "air", "parachutebase": "helicopter", "uav": "plane",
	"static": "all", "building": "static", "house": "building", "ruins": "house", "strategic": "building",
	"reammobox": "strategic", "weaponholder": "reammobox", "thing": "all",
	"logic": "all", "functionsmanager": "logic", "locationlogic": "logic",
	"locationlogicairport": "locationlogic", "locationlogiccamp": "locationlogic",
	"locationlogiccity": "locationlogic", "locationlogicdepot": "locationlogic",
	"locationlogicflat": "locationlogic", "locationlogicstart": "locationlogic",
}

// descends reports whether a class of the tree is kind or lies below it.
func descends(class, kind Name) bool {
	for ; class != ""; class = classTree[class] {
		if class == kind {
			return true
		}
	}
	return false
}

// DeclareClass puts a class below one of the built-in tree, such as "Tank",
// until Restore. It does not change objects that exist already.
func (w *World) DeclareClass(class, parent string) {
	if classTree[w.name(parent)] == "" {
		panic("engine: " + parent + " is not a built-in class")
	}
	w.classes[w.name(class)] = w.name(parent)
}

// baseOf returns a class's nearest ancestor in the tree, which may be itself.
func (w *World) baseOf(class string) Name {
	name := w.name(class)
	if name == "" || classTree[name] != "" {
		return name
	}
	if parent, ok := w.classes[name]; ok {
		return parent
	}
	if w.config.Classify != nil {
		return w.name(w.config.Classify(string(name)))
	}
	return "thing"
}

// IsKindOf reports what isKindOf would.
func (o *Object) IsKindOf(class string) bool {
	return !o.IsNull() && o.isKindOf(o.world.name(class))
}

func (o *Object) isKindOf(kind Name) bool {
	return descends(o.base, kind) || len(kind) == len(o.class) && o.world.name(o.class) == kind
}
