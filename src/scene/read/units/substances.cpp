#include "scene/read/units/substances.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace eddyline {
namespace {

// Air, water and sea water of 35 g/kg are from CoolProp 8.2 (Bell et al., Ind. Eng. Chem. Res. 53,
// 2014), as its fluids Air, Water and MITSW.
constexpr auto air_table = std::to_array<FluidProperties>({
    {-50, 1.5843, 1.461e-05, 0.02042, 1005.9, 0.00451},
    {-25, 1.4239, 1.594e-05, 0.02242, 1005.5, 0.00405},
    {0, 1.293, 1.722e-05, 0.02436, 1005.7, 0.00367},
    {20, 1.2046, 1.821e-05, 0.02587, 1006.1, 0.00342},
    {40, 1.1274, 1.917e-05, 0.02735, 1006.9, 0.0032},
    {60, 1.0596, 2.01e-05, 0.0288, 1008, 0.00301},
    {80, 0.99952, 2.101e-05, 0.03023, 1009.5, 0.00284},
    {100, 0.94587, 2.19e-05, 0.03162, 1011.2, 0.00268},
    {150, 0.834, 2.403e-05, 0.035, 1017.1, 0.00237},
    {200, 0.74581, 2.605e-05, 0.03825, 1025, 0.00211},
    {250, 0.6745, 2.797e-05, 0.04138, 1034.4, 0.00191},
    {300, 0.61565, 2.981e-05, 0.04442, 1045.1, 0.00174},
    {400, 0.52419, 3.328e-05, 0.05024, 1068.5, 0.00149},
    {500, 0.45639, 3.653e-05, 0.0558, 1092.4, 0.00129},
});

constexpr auto water_table = std::to_array<FluidProperties>({
    {0, 999.84, 0.001791, 0.5557, 4219.4, -6.76e-05},
    {4, 999.97, 0.001567, 0.5655, 4207.5, 4.29e-07},
    {10, 999.7, 0.001306, 0.5788, 4195.2, 8.8e-05},
    {15, 999.1, 0.001138, 0.5888, 4188.5, 0.000151},
    {20, 998.21, 0.001002, 0.598, 4184.1, 0.000207},
    {25, 997.05, 0.00089, 0.6065, 4181.3, 0.000257},
    {30, 995.65, 0.0007972, 0.6144, 4179.8, 0.000303},
    {40, 992.22, 0.0006527, 0.6285, 4179.4, 0.000386},
    {50, 988.04, 0.0005465, 0.6406, 4181.3, 0.000458},
    {60, 983.2, 0.000466, 0.651, 4185, 0.000523},
    {70, 977.76, 0.0004035, 0.6598, 4190.1, 0.000584},
    {80, 971.79, 0.0003541, 0.667, 4196.8, 0.000641},
    {90, 965.31, 0.0003142, 0.6728, 4205.2, 0.000697},
    {99.9, 958.42, 0.0002819, 0.6772, 4215.6, 0.00075},
});

constexpr auto seawater_table = std::to_array<FluidProperties>({
    {0, 1028, 0.001889, 0.5694, 3991.1, 4.89e-05},
    {10, 1027, 0.001407, 0.5863, 3995.6, 0.000151},
    {20, 1024.9, 0.001085, 0.6016, 3999.5, 0.000242},
    {30, 1022, 0.0008631, 0.6155, 4003.1, 0.000323},
    {40, 1018.3, 0.0007057, 0.6279, 4006.7, 0.000396},
    {50, 1014, 0.0005911, 0.6389, 4010.6, 0.000462},
    {60, 1009, 0.0005055, 0.6486, 4015, 0.000521},
    {80, 997.47, 0.0003882, 0.664, 4026.8, 0.000626},
});

/// The viscosity is by Cheng's formula (Ind. Eng. Chem. Res. 47, 2008), and the rest is from the
/// Python package thermo 0.6.1.
constexpr auto glycerol_table = std::to_array<FluidProperties>({
    {20, 1261.3, 1.414, 0.281, 2346, 5.04e-4},
    {25, 1258.1, 0.9057, 0.282, 2372, 5.08e-4},
    {30, 1254.9, 0.5979, 0.282, 2398, 5.11e-4},
    {40, 1248.5, 0.2824, 0.284, 2450, 5.19e-4},
    {50, 1241.9, 0.1465, 0.285, 2502, 5.28e-4},
    {60, 1235.3, 0.08223, 0.286, 2553, 5.36e-4},
    {70, 1228.6, 0.04942, 0.288, 2605, 5.45e-4},
    {80, 1221.9, 0.0315, 0.289, 2657, 5.54e-4},
    {90, 1215.1, 0.02114, 0.29, 2709, 5.63e-4},
    {100, 1208.3, 0.01483, 0.291, 2761, 5.73e-4},
});

/// Unused oil, from table A.5 of Incropera et al., Fundamentals of Heat and Mass Transfer, 7th
/// edition. The expansion is the mean slope of those densities.
constexpr auto engine_oil_table = std::to_array<FluidProperties>({
    {-0.15, 899.1, 3.85, 0.147, 1796, 6.9e-4},
    {6.85, 895.3, 2.17, 0.144, 1827, 6.9e-4},
    {16.85, 890, 0.999, 0.145, 1868, 6.9e-4},
    {26.85, 884.1, 0.486, 0.145, 1909, 6.9e-4},
    {36.85, 877.9, 0.253, 0.145, 1951, 6.9e-4},
    {46.85, 871.8, 0.141, 0.143, 1993, 6.9e-4},
    {56.85, 865.8, 0.0836, 0.141, 2035, 6.9e-4},
    {66.85, 859.9, 0.0531, 0.139, 2076, 6.9e-4},
    {76.85, 853.9, 0.0356, 0.138, 2118, 6.9e-4},
    {86.85, 847.8, 0.0252, 0.138, 2161, 6.9e-4},
    {96.85, 841.8, 0.0186, 0.137, 2206, 6.9e-4},
    {106.85, 836, 0.0141, 0.136, 2250, 6.9e-4},
    {116.85, 830.6, 0.011, 0.135, 2294, 6.9e-4},
    {126.85, 825.1, 0.00874, 0.134, 2337, 6.9e-4},
    {136.85, 818.9, 0.00698, 0.133, 2381, 6.9e-4},
    {146.85, 812.1, 0.00564, 0.133, 2427, 6.9e-4},
    {156.85, 806.5, 0.0047, 0.132, 2471, 6.9e-4},
});

/// The Carreau law of Cho and Kensey (Biorheology 28, 1991), whose viscosity at a high shear rate
/// is the one here. It is for the body's temperature. The rest are usual values, and the expansion
/// is that of water.
constexpr auto blood_table = std::to_array<FluidProperties>({
    {35, 1060, 0.00345, 0.52, 3617, 3.6e-4},
    {40, 1060, 0.00345, 0.52, 3617, 3.6e-4},
});
constexpr std::string_view blood_thinning =
    "1 + (0.056/0.00345 - 1)*(1 + (3.313*shear_rate)^2)^((0.3568 - 1)/2)";

constexpr auto named_fluids = std::to_array<Choice<NamedFluid>>({
    {"air", {"air", air_table}},
    {"water", {"water", water_table}},
    {"seawater", {"seawater", seawater_table}},
    {"glycerol", {"glycerol", glycerol_table}},
    {"engine-oil", {"engine-oil", engine_oil_table}},
    {"blood", {"blood", blood_table, 37, blood_thinning}},
});

/// At room temperature. Steel and soda-lime glass have the design values of EN 12524, the pure
/// elements those of handbooks, and PLA usual ones for a solid print.
constexpr auto named_solids = std::to_array<Choice<ThermalProperties>>({
    {"aluminium", {2702, 237, 903}},
    {"aluminum", {2702, 237, 903}},
    {"copper", {8933, 401, 385}},
    {"steel", {7800, 50, 450}},
    {"silicon", {2330, 148, 712}},
    {"glass", {2500, 1.0, 750}},
    {"pla", {1240, 0.13, 1800}},
});

}  // namespace

FluidProperties NamedFluid::at(double temperature) const {
  const auto above = std::ranges::lower_bound(table.begin() + 1, table.end(), temperature, {},
                                              &FluidProperties::temperature);
  const FluidProperties& low = above[-1];
  const FluidProperties& high = *above;
  const double share = (temperature - low.temperature) / (high.temperature - low.temperature);
  const auto linear = [&](double FluidProperties::* property) {
    return std::lerp(low.*property, high.*property, share);
  };
  // A gas's volume is linear in the temperature, and a liquid's viscosity nearly exponential.
  return {temperature,
          1 / std::lerp(1 / low.density, 1 / high.density, share),
          std::pow(low.dynamic_viscosity, 1 - share) * std::pow(high.dynamic_viscosity, share),
          linear(&FluidProperties::conductivity),
          linear(&FluidProperties::heat_capacity),
          linear(&FluidProperties::expansion)};
}

NamedFluid fluid_named(const Value& name) {
  return name.choice(named_fluids);
}

ThermalProperties solid_named(const Value& name) {
  return name.choice(named_solids);
}

}  // namespace eddyline
