// The views that the guide shows. Black parts are drawn grey or teal, and numbers as if filled with paint.
include <dimensions.scad>
use <hole.scad>
use <peg.scad>
use <test_piece.scad>
use <row.scad>
use <code_row.scad>
use <tray.scad>
use <buttons.scad>
use <bought.scad>
use <under_tray.scad>

view = "console"; // [console, pegs, light_path, row, shield_closed, shield_open, linkage, tray, under_tray]

dark = "#70747c";
darker = "#50545c";
pale = "#e4e4e0";
periwinkle = "#c7cded";
looks = ["#d02020", "#f08010", "#f0d820", "#20a040", "#2050d0", "#7030b0", "#e0308c", "#ffffff"];

function row_of(numbers) = [for (place = [0 : holes - 1]) numbers[place]];

module pegs(numbers, pitch = hole_pitch) for (place = [0 : len(numbers) - 1])
    translate([place * pitch, 0]) {
        color(looks[numbers[place] - 1]) render() peg(numbers[place]);
        color("black") slab(body_height + head_height - 0.7, body_height + head_height - 0.1) circle(d = head_diameter - 1.5);
    }

module row() {
    color(dark) render() row_body();
    color(darker) render() row_floor();
    color("white") each_key() translate([0, 0, 0.05]) lens();
}

module code_row(angle, covered = true) {
    color(dark) render() code_body();
    color(darker) { render() code_floor(); render() left_wall(); render() right_wall(); }
    pegs(row_of([5, 1, 7, 3, 4]));
    swung(angle) { color("#4a8a94") render() shield(); pin(); horn(); }
    if (covered) { color(dark) render() cover(); servo(); }
}

module label(words, at, align = "center")
    color("black") translate([at.x, at.y, 3]) linear_extrude(0.1) text(words, size = 1.9, font = font, halign = align);

// A flat cut through the light's path, with y running to the right: from the side, or from above.
module cut(colour, from_side, layer = 0) color(colour) translate([0, 0, layer]) linear_extrude(0.1) projection(cut = true)
    if (from_side) rotate([0, -90, -90]) translate([-0.8, 0, 0]) children();
    else rotate([0, 0, -90]) translate([0, 0, -axis_height]) children();

module cut_hole(from_side, with_peg) {
    cut(dark, from_side) test_body();
    cut(darker, from_side) test_floor();
    cut(periwinkle, from_side) backdrop();
    cut("royalblue", from_side, 0.2) sensor();
    cut("gold", from_side, 0.4) in_row() flat_lamps();
    if (with_peg) cut(looks[0], from_side) peg(1);
    if (!from_side) {
        lit = [with_peg ? -stem_diameter / 2 : bore / 2, 0];
        for (end = [[lamp_height - board_to_hole, lamps_at[0].x - sight.x], [chip_height - board_to_hole, chip_at.x - sight.x]])
            color("orange") translate([0, 0, 1]) linear_extrude(0.1) hull() each_of([end, lit]) circle(d = 0.35);
    }
}

if (view == "console") {
    for (index = [0 : 11]) translate([0, index * row_pitch]) row();
    pegs(row_of([1, 1, 2, 3, 4]));
    translate([0, row_pitch]) pegs(row_of([5, 6, 1, 7, 8]));
    code_y = 11 * row_pitch + far_edge - code_edges[0].y;
    translate([0, code_y]) code_row(0);
    color(darker) translate([left_edge, near_edge - 42]) render() button_bar();
    color(darker) translate([right_edge, code_y + code_edges[1].y + 42]) rotate(180) render() button_bar();
}
if (view == "pegs") pegs([1, 2, 3, 4, 5, 6, 7, 8], 17);
if (view == "light_path") {
    for (index = [0 : 3]) translate([index * (row_pitch + 7), index < 2 ? 0 : 13]) cut_hole(index < 2, index % 2 == 1);
    label("From the side", [11, -8]);
    label("From above", [83, -8]);
    for (mark = [["sensor", -14], ["backdrop", 3]]) label(mark[0], [mark[1], body_height + 1.5]);
}
if (view == "row") {
    translate([0, 0, 32]) color(dark) render() row_body();
    translate([0, 0, 44]) color(pale) each_key() lens();
    translate([0, 0, 58]) pegs([1, 3, 5]);
    each_hole(holes) { sensor(); color(periwinkle) backdrop(); }
    translate([0, 0, -4]) strip();
    translate([0, 0, -12]) color(darker) render() row_floor();
}
if (view == "shield_closed") code_row(0);
if (view == "shield_open") code_row(shield_open);
if (view == "linkage") code_row(40, covered = false);
if (view == "tray") {
    color(dark) render() tray();
    color("white") tray_marks(0.2);
}
if (view == "under_tray") {
    translate([0, 0, 72]) color(dark) render() tray_body();
    translate([0, 0, 80]) color(pale) dowel();
    translate([0, 0, 28]) each_board() flat_sensor();
    color(darker) render() tray_floor();
}
